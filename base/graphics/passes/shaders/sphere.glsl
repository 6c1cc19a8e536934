// A sphere is drawn as one square around its silhouette, and each pixel casts a ray at it, so it
// is perfectly round at any size. With OUTLINE, only the pixel outside the silhouette is drawn.

VARYING vec2 onDisc;         // of length 1 on the silhouette
VARYING vec3 pointInFigure;  // on the square
flat VARYING vec3 eyeInFigure;
flat VARYING mat3 worldFromFigure;
flat VARYING mat3 worldFromFigureNormal;
flat VARYING vec3 centre;
flat VARYING vec4 paint;
flat VARYING vec3 ink;

#ifdef VERTEX
void main() {
  worldFromFigure = axes;
  mat3 figureFromWorld = inverse(worldFromFigure);
  worldFromFigureNormal = transpose(figureFromWorld);
  eyeInFigure = figureFromWorld * (eye - origin);
  centre = origin;
  paint = colourAndPattern;
  ink = inkColour;

  // From e, the unit sphere's silhouette is a circle about e / |e|² of radius √(1 - 1 / |e|²).
  float inverseSquare = 1.0 / dot(eyeInFigure, eyeInFigure);
  float radius = sqrt(max(1.0 - inverseSquare, 0.0));
  vec3 u = anyPerpendicular(eyeInFigure);
  vec3 v = cross(u, normalize(eyeInFigure));
  vec2 pixel = pixelAngle * distance(eye, origin) /
               vec2(length(worldFromFigure * u), length(worldFromFigure * v));
  onDisc = squareCorner(gl_VertexID) * (1.0 + 1.5 * pixel);
  pointInFigure = eyeInFigure * inverseSquare + radius * (onDisc.x * u + onDisc.y * v);
  vec3 point = origin + worldFromFigure * pointInFigure;
#ifdef OUTLINE
  point = mix(point, eye, 2.0 * pixelAngle);
#endif
  gl_Position = clipFromWorld * vec4(point, 1.0);
}
#else
// Alternate octants are paler, which shows turning about any axis. Octants repeat after a half
// turn, so a spot at +z and a ring at -z break the symmetry.
vec3 pattern(vec3 p, vec3 colour) {
  vec3 pixel = vec3(perPixel(p.x), perPixel(p.y), perPixel(p.z));
  vec3 side = clamp(2.0 * p / pixel, -1.0, 1.0);
  float octant = 0.5 + 0.5 * side.x * side.y * side.z;
  float spot = coverage(0.93 - abs(p.z), pixel.z) - coverage(0.98 + p.z, pixel.z);
  return mix(colour, contrasting(colour), max(0.36 * octant, spot));
}

// Matt colour plus a Blinn-Phong highlight.
vec3 shade(vec3 colour, vec3 point, vec3 normal) {
  vec3 toEye = normalize(eye - point);
  float sunVisible = sunVisibility(inShadowMap(point, normal));
  float alignment = max(dot(normal, normalize(toEye + sun)), 0.0);
  float highlight = alignment / (120.0 - 119.0 * alignment);  // Schlick's stand-in for a power
  return mix(colour * lighting(normal, toEye, sunVisible), vec3(1), 0.65 * highlight * sunVisible);
}

void main() {
  float pixelsInside = (1.0 - length(onDisc)) / perPixel(length(onDisc));
#ifdef OUTLINE
  fragment = vec4(ink, pixelsInside > 0.0 ? 0.0 : max(1.0 + pixelsInside, 0.0));
#else
  // The nearer root of |p + t ray|² = 1.
  vec3 p = pointInFigure;
  vec3 ray = normalize(p - eyeInFigure);
  float b = dot(p, ray);
  vec3 hit = p - ray * (b + sqrt(max(b * b - dot(p, p) + 1.0, 0.0)));

  vec3 point = centre + worldFromFigure * hit;
  vec3 colour = mix(paint.rgb, pattern(hit, paint.rgb), paint.a);
  colour = shade(colour, point, normalize(worldFromFigureNormal * hit));
  fragment = inked(colour, ink, pixelsInside);
  gl_FragDepth = 1.0 - nearDistance / (clipFromWorld * vec4(point, 1.0)).w;
  if (pixelsInside < 0.0) discard;
#endif
}
#endif
