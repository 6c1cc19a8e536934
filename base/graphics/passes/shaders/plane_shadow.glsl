// The soft shadow of one solid on one plane, from geometry alone, drawn on a rectangle around it.
// One of SPHERE, BOX and TRIANGLE is defined. The result is blended by taking the minimum, so
// shadows that overlap are no darker than one.

uniform vec3 planePoint;
uniform vec3 planeNormal;

VARYING vec3 point;
VARYING vec3 pointInFigure;
VARYING vec3 inSlabs;  // see findSlabs
flat VARYING vec3 slabHalfWidths;
flat VARYING vec3 sunInFigure;
flat VARYING vec3 sizes;
flat VARYING float reach;  // of the darkening where the solid hides the sky
flat VARYING float widestBlur;

const float blurPerMetre = 0.035;
const float grazing = 0.08;  // a lower sun casts no shadow

#ifdef VERTEX
// Half the solid's extent along a direction, in units of that direction's length.
float support(vec3 direction) {
  vec3 parts = direction * axes;
#ifdef SPHERE
  return length(parts);
#else
  return dot(abs(parts), vec3(1));
#endif
}

// The interval of a plane's tangent that the shadow and the darkening cover.
vec2 extent(vec3 tangent, float height) {
  float elevation = max(dot(sun, planeNormal), grazing);
  // Sliding along the sun's ray to the plane and then measuring along the tangent is linear.
  vec3 slid = tangent - planeNormal * dot(sun, tangent) / elevation;
  vec2 shadow = dot(slid, height * planeNormal) +
                vec2(-1, 1) * (support(slid) + widestBlur * length(slid));
  if (height > support(planeNormal) + reach) return shadow;
  float footprint = support(tangent) + reach;
  return vec2(min(shadow.x, -footprint), max(shadow.y, footprint));
}

// Seen from the sun a box is a hexagon, the meet of three slabs, each along one of its edges. So
// is a triangle. This finds where the point lies across each slab, and how wide they are.
void findSlabs() {
  mat3 edges = axes;
#ifdef TRIANGLE
  edges[2] = axes[1] - axes[0];
#endif
  for (int i = 0; i < 3; ++i) {
    vec3 across = normalize(cross(sun, normalize(edges[i])) + 1e-6 * anyPerpendicular(sun));
#ifdef TRIANGLE
    vec2 ends = vec2(dot(across, axes[0]), dot(across, axes[1]));
    vec2 slab = vec2(min(0.0, min(ends.x, ends.y)), max(0.0, max(ends.x, ends.y)));
#else
    vec2 slab = vec2(-1, 1) * support(across);
#endif
    inSlabs[i] = dot(across, point - origin) - 0.5 * (slab.x + slab.y);
    slabHalfWidths[i] = 0.5 * (slab.y - slab.x);
  }
}

void main() {
  sizes = vec3(length(axes[0]), length(axes[1]), length(axes[2]));
  float smallest = min(sizes.x, min(sizes.y, sizes.z));
  float largest = max(sizes.x, max(sizes.y, sizes.z));
  float middle = dot(sizes, vec3(1)) - smallest - largest;
  float height = dot(origin - planePoint, planeNormal);
  reach = 0.8 * min(middle, 2.0 * smallest);
  widestBlur = min(blurPerMetre * (abs(height) + 2.0 * largest), 0.5 * middle) +
               2.0 * pixelAngle * distance(eye, origin);

  vec3 u = normalize(cross(planeNormal, sun) + 1e-4 * anyPerpendicular(planeNormal));
  vec3 v = cross(u, planeNormal);
  vec2 corner = 0.5 + 0.5 * squareCorner(gl_VertexID);
  vec2 alongU = extent(u, height);
  vec2 alongV = extent(v, height);
  point = origin - height * planeNormal + u * mix(alongU.x, alongU.y, corner.x) +
          v * mix(alongV.x, alongV.y, corner.y);

  mat3 figureFromWorld = inverse(axes);
  pointInFigure = figureFromWorld * (point - origin);
  sunInFigure = normalize(figureFromWorld * sun);
  findSlabs();
  // A step towards the eye wins the depth test against the plane itself.
  bool buried = height < -support(planeNormal);
  gl_Position = buried ? outOfSight : clipFromWorld * vec4(mix(point, eye, 0.002), 1.0);
}
#else
float distanceToSolid() {
#ifdef SPHERE
  return (length(pointInFigure) - 1.0) * min(sizes.x, min(sizes.y, sizes.z));
#else
  return length(max(abs(pointInFigure) - 1.0, 0.0) * sizes);
#endif
}

// The share of the sun that is hidden. A part of the solid below the plane hides nothing.
float hiddenSun(float blur) {
#ifdef SPHERE
  float outside = (length(cross(pointInFigure, sunInFigure)) - 1.0) * sizes.x;
  return smoothstep(-blur, blur, -outside) * step(dot(pointInFigure, sunInFigure), 0.0);
#else
  vec3 inside = smoothstep(-blur, blur, slabHalfWidths - abs(inSlabs));
#ifdef BOX
  vec3 toExit = (1.0 - pointInFigure * sign(sunInFigure)) * sizes;
  float ahead = smoothstep(-blur, 0.0, min(toExit.x, min(toExit.y, toExit.z)));
#else
  float ahead = step(pointInFigure.z * sunInFigure.z, 0.0);
#endif
  return inside.x * inside.y * inside.z * ahead;
#endif
}

void main() {
  float gap = max(distanceToSolid(), 0.0);
  float blur = min(blurPerMetre * gap + 1.5 * pixelAngle * distance(eye, point), widestBlur);
  float shadow = hiddenSun(blur) * step(grazing, dot(sun, planeNormal));
  vec3 inShade = lighting(planeNormal, planeNormal, 0.0) / lighting(planeNormal, planeNormal, 1.0);
  vec3 factor = mix(vec3(1), inShade, shadow);
#ifndef TRIANGLE
  float nearness = max(1.0 - gap / reach, 0.0);
  factor *= 1.0 - 0.36 * nearness * nearness * nearness;
#endif
  fragment = darkened(mix(vec3(1), factor, clarity(point)));
}
#endif
