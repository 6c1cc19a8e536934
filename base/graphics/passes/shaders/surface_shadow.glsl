// The shadow of a surface on a plane, read from the shadow map and drawn on a rectangle around it.
// Shadows of its single triangles would show seams.

uniform vec3 planeNormal;

VARYING vec3 point;

#ifdef VERTEX
void main() {
  vec2 corner = squareCorner(gl_VertexID);
  point = origin + corner.x * axes[0] + corner.y * axes[1];
  gl_Position = clipFromWorld * vec4(mix(point, eye, 0.002), 1.0);
}
#else
void main() {
  float shadow = 1.0 - sunVisibility(inShadowMap(point, planeNormal));
  vec3 inShade = lighting(planeNormal, planeNormal, 0.0) / lighting(planeNormal, planeNormal, 1.0);
  fragment = darkened(mix(vec3(1), inShade, shadow * clarity(point)));
}
#endif
