// One triangle of a smooth surface. It is lit at its corners, on whichever side faces the eye.

VARYING vec3 pointInShadowMap;
VARYING vec3 colourInSun;
VARYING vec3 colourInShade;

#ifdef VERTEX
// This mirrors Facet, after its Solid.
layout(location = 6) in mat3 normals;

void main() {
  vec3 corner = vec3(equal(ivec3(gl_VertexID), ivec3(0, 1, 2)));
  vec3 point = origin + corner.y * axes[0] + corner.z * axes[1];
  bool fromBehind = dot(axes[2], eye - origin) < 0.0;
  vec3 normal = normals * (fromBehind ? -corner : corner);
  vec3 toEye = normalize(eye - point);
  colourInSun = colourAndPattern.rgb * lighting(normal, toEye, 1.0);
  colourInShade = colourAndPattern.rgb * lighting(normal, toEye, 0.0);
  // The triangles lie below the curve that they stand for, so the point is lifted further.
  pointInShadowMap = inShadowMap(point, 2.0 * normal);
  gl_Position = clipFromWorld * vec4(point, 1.0);
}
#else
void main() {
  fragment = vec4(mix(colourInShade, colourInSun, sunVisibility(pointInShadowMap)), 1.0);
}
#endif
