// Stands before every other shader. Each of those holds both stages of one program, told apart by
// VERTEX, and all but a model's make their vertices from gl_VertexID.

#ifdef VERTEX
#define VARYING out

const vec4 outOfSight = vec4(2, 2, 2, 1);

// A corner of the square from -1 to 1, in the order of a triangle strip.
vec2 squareCorner(int index) { return vec2(index & 1, index >> 1) * 2.0 - 1.0; }
#else
#define VARYING in
out vec4 fragment;
#endif

// These mirror View. Vectors are in world space unless their names say otherwise.
uniform mat4 clipFromWorld;
uniform vec3 eye;
uniform vec3 sun;  // unit, towards the light
uniform vec2 screenSize;
uniform float pixelAngle;  // the width of a pixel at distance 1
uniform float nearDistance;
uniform float sceneScale;

vec4 clipFromPixel(vec2 pixel, float depth) {
  return vec4(2.0 * pixel / screenSize - 1.0, depth, 1.0);
}

// The share of a pixel inside a shape, from the signed distance to its edge (negative inside).
float coverage(float signedDistance, float pixel) {
  return clamp(0.5 - signedDistance / pixel, 0.0, 1.0);
}

vec3 anyPerpendicular(vec3 v) {
  return normalize(cross(v, abs(v.y) < 0.9 * length(v) ? vec3(0, 1, 0) : vec3(0, 0, 1)));
}

// How much of a plane the haze leaves visible at a point.
float clarity(vec3 point) {
  float x = distance(point, eye) / (6.0 * sceneScale);
  return 1.0 / (1.0 + x * x * x);
}

// The light on a matt surface, by Lambert's law: a bluish sky, a warm sun, and a weak lamp at the
// eye that keeps shape readable in the shade. Light adds linearly but colours are sRGB, which is
// close to the square root of linear, so the root is returned, ready to multiply a colour.
vec3 lighting(vec3 normal, vec3 toEye, float sunVisible) {
  vec3 sky = mix(vec3(0.31, 0.30, 0.29), vec3(0.35, 0.38, 0.44), 0.5 + 0.5 * normal.y);
  vec3 direct = vec3(0.76, 0.72, 0.64) * max(dot(normal, sun), 0.0) * sunVisible;
  return sqrt(sky + direct + 0.22 * max(dot(normal, toEye), 0.0));
}
