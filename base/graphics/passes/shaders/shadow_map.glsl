// A solid's depth as the sun sees it. One of SPHERE, BOX and TRIANGLE is defined.

VARYING vec2 onDisc;

#ifdef VERTEX
void main() {
  vec3 sunInFigure = normalize(inverse(axes) * sun);
#if defined(SPHERE)
  // The disc between a sphere's day and night casts the same shadow as the sphere does.
  vec3 u = anyPerpendicular(sunInFigure);
  onDisc = squareCorner(gl_VertexID);
  vec3 vertex = onDisc.x * u + onDisc.y * cross(u, sunInFigure);
#elif defined(BOX)
  int face;
  vec3 vertex = boxVertex(sideOf(sunInFigure), face, onDisc);
#else
  vec3 vertex = vec3(gl_VertexID == 1, gl_VertexID == 2, 0);
#endif
  vec4 inMap = shadowFromWorld * vec4(origin + axes * vertex, 1.0);
  gl_Position = vec4(2.0 * inMap.xyz - 1.0, 1.0);
}
#else
void main() {
#ifdef SPHERE
  if (dot(onDisc, onDisc) > 1.0) discard;
#endif
}
#endif
