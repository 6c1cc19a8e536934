// A smooth line on the screen. Its ends are round, unless it tapers as an arrow's head does.

VARYING vec2 inStroke;  // pixels along it from the start, and across it from the middle
flat VARYING float span;
flat VARYING vec2 radii;
flat VARYING vec3 colour;

#ifdef VERTEX
// These mirror Stroke: x and y in pixels, depth, and the radius in pixels.
layout(location = 0) in vec4 start;
layout(location = 1) in vec4 end;
layout(location = 2) in vec3 strokeColour;

void main() {
  span = distance(start.xy, end.xy);
  radii = vec2(start.w, end.w);
  colour = strokeColour;
  vec2 along = span > 1e-3 ? (end.xy - start.xy) / span : vec2(1, 0);
  vec2 corner = squareCorner(gl_VertexID);
  inStroke = corner * (max(start.w, end.w) + 0.5) + vec2(corner.x > 0.0 ? span : 0.0, 0.0);
  vec2 pixel = start.xy + inStroke.x * along + inStroke.y * vec2(-along.y, along.x);
  gl_Position = clipFromPixel(pixel, corner.x > 0.0 ? end.z : start.z);
}
#else
void main() {
  float beyond = max(-inStroke.x, inStroke.x - span);
  float radius = mix(radii.x, radii.y, inStroke.x / max(span, 1e-3));
  float outside = radii.x == radii.y ? length(vec2(max(beyond, 0.0), inStroke.y)) - radii.x
                                     : max(beyond, abs(inStroke.y) - radius);
  fragment = vec4(colour, coverage(outside, 1.0));
}
#endif
