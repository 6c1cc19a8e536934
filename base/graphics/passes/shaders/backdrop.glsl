// The sky and the planes, by casting one ray per pixel.

VARYING vec3 ray;  // from the eye; it advances by 1 along the line of sight

#ifdef VERTEX
uniform mat4 worldFromView;

void main() {
  vec2 corner = squareCorner(gl_VertexID);
  ray = mat3(worldFromView) * vec3(0.5 * corner * screenSize * pixelAngle, -1.0);
  gl_Position = vec4(corner, 0.0, 1.0);
}
#else
const int plain = 0, patterned = 1, wireframe = 2;  // Figure::Style

struct Plane {
  vec3 point, normal, tangent, colour;
  int style;
};
uniform Plane planes[MOST_PLANES];
uniform int planeCount;
uniform float tileSize;

vec3 sky(vec3 direction) {
  const vec3 horizon = vec3(0.90, 0.925, 0.95);
  vec3 pole = direction.y > 0.0 ? vec3(0.50, 0.67, 0.88) : vec3(0.58, 0.65, 0.75);
  float x = 3.0 * abs(direction.y);
  return mix(horizon, pole, 1.2 * x * x / (0.3 + x + x * x));
}

vec2 triangleWave(vec2 p) { return abs(mod(p, 2.0) - 1.0); }

// A chequer is the product of two square waves. Each is averaged over the pixel's width w by
// differencing its integral, a triangle wave, so distant tiles melt together and cannot shimmer.
float chequer(vec2 p, vec2 w) {
  vec2 wave = (triangleWave(p + 0.5 * w) - triangleWave(p - 0.5 * w)) / w;
  wave *= 1.0 - smoothstep(0.4, 1.0, w);
  return wave.x * wave.y;
}

// Lines one pixel wide between the tiles, fading as they crowd.
float grid(vec2 p, vec2 w) {
  vec2 line = max(1.0 - abs(fract(p + 0.5) - 0.5) / w, 0.0) * (1.0 - smoothstep(0.0, 0.25, w));
  return max(line.x, line.y);
}

// Colour and opacity.
vec4 surface(Plane plane, vec3 point, vec3 haze) {
  vec3 offset = (point - plane.point) / tileSize;
  vec2 p = vec2(dot(offset, plane.tangent), dot(offset, cross(plane.tangent, plane.normal)));
  vec2 w = fwidth(p) + 1e-4;
  float tiles = plane.style == patterned ? 0.028 * chequer(p, w) - 0.05 * grid(p, w) : 0.0;
  vec3 colour = plane.colour * (1.0 + tiles) * lighting(plane.normal, plane.normal, 1.0) * 0.96;
  if (plane.style == wireframe) return vec4(0.6 * colour, grid(p, w) * clarity(point));
  return vec4(mix(haze, colour, clarity(point)), 1.0);
}

// Planes are compared by nearness, 1 / depth. It is 0 for the sky and linear across the screen,
// which gives the distance in pixels to the line where two planes meet.
void main() {
  vec3 haze = sky(normalize(ray));
  vec3 colour = haze;
  float nearest = 0.0;
  for (int i = 0; i < planeCount; ++i) {
    Plane plane = planes[i];
    float nearness = dot(ray, plane.normal) / dot(plane.point - eye, plane.normal);
    vec4 seen = surface(plane, eye + ray / max(nearness, 1e-4 / sceneScale), haze);
    float inFront = coverage(nearest - nearness, fwidth(nearest - nearness) + 1e-20);
    colour = mix(colour, seen.rgb, seen.a * inFront);
    if (plane.style != wireframe) nearest = max(nearest, nearness);
  }
  fragment = vec4(colour, 1.0);
  gl_FragDepth = 1.0 - nearDistance * nearest;
}
#endif
