// The faces of a box that look towards the eye.

VARYING vec2 onFace;  // in metres from its centre
flat VARYING vec2 halfSize;
flat VARYING int face;    // 0, 1 or 2 for x, y or z
flat VARYING float side;  // -1 or 1

#ifdef VERTEX
void main() {
  mat3 figureFromWorld = inverse(axes);
  vec3 eyeInFigure = figureFromWorld * (eye - origin);
  vec2 corner;
  vec3 point = origin + axes * boxVertex(sideOf(eyeInFigure), face, corner);

  vec3 sizes = vec3(length(axes[0]), length(axes[1]), length(axes[2]));
  vec3 axis = vec3(equal(ivec3(face), ivec3(0, 1, 2)));
  halfSize = face == 0 ? sizes.zy : face == 1 ? sizes.xz : sizes.xy;
  onFace = corner * halfSize;
  side = dot(sideOf(eyeInFigure), axis);
  emitFaceVertex(point, side * normalize(axis * figureFromWorld));
  bool facesEye = abs(dot(eyeInFigure, axis)) > 1.0;
  if (!facesEye) gl_Position = outOfSight;
}
#else
// The signed distance to a face's emblem: a ring for x, a disc for y, and for z a triangle that
// points along +y.
float emblem(vec2 p) {
  float ring = abs(length(p) - 0.38) - 0.1;
  float disc = length(p) - 0.4;
  float triangle = max(0.866 * abs(p.x) + 0.5 * p.y - 0.26, -p.y - 0.42);
  return face == 0 ? ring : face == 1 ? disc : triangle;
}

// Positive faces carry a pale emblem; negative faces are darker and carry a dark one.
vec3 pattern(vec3 colour) {
  float d = emblem(onFace / min(halfSize.x, halfSize.y));
  float mark = coverage(d, perPixel(d));
  return side > 0.0 ? mix(colour, contrasting(colour), 0.06 + 0.7 * mark)
                    : colour * (0.84 - 0.46 * mark);
}

void main() {
  vec2 pixelsInside = (halfSize - abs(onFace)) / vec2(perPixel(onFace.x), perPixel(onFace.y));
  fragment = shadeFace(pattern(paint.rgb), min(pixelsInside.x, pixelsInside.y));
}
#endif
