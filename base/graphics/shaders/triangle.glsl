// A triangle, lit on whichever side faces the eye.

VARYING vec3 point;
VARYING vec3 barycentric;
flat VARYING vec3 normal;
flat VARYING vec4 paint;
flat VARYING vec3 ink;

#ifdef VERTEX
void main() {
  barycentric = vec3(equal(ivec3(gl_VertexID), ivec3(0, 1, 2)));
  point = origin + barycentric.y * axisX + barycentric.z * axisY;
  normal = normalize(dot(axisZ, eye - origin) < 0.0 ? -axisZ : axisZ);
  paint = colourAndPattern;
  ink = inkColour;
  gl_Position = clipFromWorld * vec4(point, 1.0);
}
#else
void main() {
  vec3 pixel = vec3(perPixel(barycentric.x), perPixel(barycentric.y), perPixel(barycentric.z));
  vec3 pixelsInside = barycentric / pixel;
  float firstCorner = coverage(0.6 - barycentric.x, pixel.x);
  vec3 colour = mix(paint.rgb, contrasting(paint.rgb), 0.7 * firstCorner * paint.a);
  fragment = inked(shade(colour, point, normal, 0.15), ink,
                   min(pixelsInside.x, min(pixelsInside.y, pixelsInside.z)));
}
#endif
