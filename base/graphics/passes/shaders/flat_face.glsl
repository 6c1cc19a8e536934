// Lights the faces of boxes and triangles. A face has one normal, so its light is worked out at the
// vertices, and a pixel only has to choose between sun and shade.

VARYING vec3 pointInShadowMap;
flat VARYING vec3 lightInSun;
flat VARYING vec3 lightInShade;
flat VARYING vec4 paint;
flat VARYING vec3 ink;

#ifdef VERTEX
void emitFaceVertex(vec3 point, vec3 normal) {
  vec3 toEye = normalize(eye - origin);
  pointInShadowMap = inShadowMap(point, normal);
  lightInSun = lighting(normal, toEye, 1.0);
  lightInShade = lighting(normal, toEye, 0.0);
  paint = colourAndPattern;
  ink = inkColour;
  gl_Position = clipFromWorld * vec4(point, 1.0);
}
#else
vec4 shadeFace(vec3 patternColour, float pixelsInside) {
  vec3 light = mix(lightInShade, lightInSun, sunVisibility(pointInShadowMap));
  return inked(mix(paint.rgb, patternColour, paint.a) * light, ink, pixelsInside);
}
#endif
