// A mesh with a shadow map, for the benchmark's yardstick only.

VARYING vec3 point;
VARYING vec3 normal;

#ifdef VERTEX
layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 vertexNormal;
uniform mat4 worldFromFigure;

void main() {
  point = (worldFromFigure * vec4(vertex, 1.0)).xyz;
  normal = mat3(worldFromFigure) * vertexNormal;
  gl_Position = clipFromWorld * vec4(point, 1.0);
}
#elif defined(DEPTH_ONLY)
void main() {}
#else
uniform mat4 shadowFromWorld;
uniform sampler2DShadow shadowMap;
uniform vec3 colour;

void main() {
  vec3 unit = normalize(normal);
  float lit = texture(shadowMap, (shadowFromWorld * vec4(point + 0.01 * unit, 1.0)).xyz);
  fragment = vec4(colour * lighting(unit, normalize(eye - point), lit), 1.0);
}
#endif
