// A triangle, lit on whichever side faces the eye.

VARYING vec3 barycentric;

#ifdef VERTEX
void main() {
  barycentric = vec3(equal(ivec3(gl_VertexID), ivec3(0, 1, 2)));
  vec3 point = origin + barycentric.y * axes[0] + barycentric.z * axes[1];
  emitFaceVertex(point, normalize(dot(axes[2], eye - origin) < 0.0 ? -axes[2] : axes[2]));
}
#else
void main() {
  vec3 pixel = vec3(perPixel(barycentric.x), perPixel(barycentric.y), perPixel(barycentric.z));
  vec3 pixelsInside = barycentric / pixel;
  float firstCorner = coverage(0.6 - barycentric.x, pixel.x);
  vec3 colour = mix(paint.rgb, contrasting(paint.rgb), 0.7 * firstCorner);
  fragment = shadeFace(colour, min(pixelsInside.x, min(pixelsInside.y, pixelsInside.z)));
}
#endif
