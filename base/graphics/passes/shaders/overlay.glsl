// A rectangle over the picture: a letter from the atlas, or a panel with rounded corners.

VARYING vec2 fromCentre;  // in pixels, y down
flat VARYING vec2 halfSize;
flat VARYING vec4 colour;
flat VARYING vec3 source;

#ifdef VERTEX
// These mirror Overlay::Patch.
layout(location = 0) in vec4 rectangle;
layout(location = 1) in vec4 patchColour;
layout(location = 2) in vec3 atlasCornerAndRounding;

void main() {
  halfSize = 0.5 * rectangle.zw;
  fromCentre = squareCorner(gl_VertexID) * halfSize;
  colour = patchColour;
  source = atlasCornerAndRounding;
  vec2 pixel = rectangle.xy + halfSize + fromCentre;
  gl_Position = clipFromPixel(vec2(pixel.x, screenSize.y - pixel.y), 0.0);
}
#else
uniform sampler2D atlas;

void main() {
  float rounding = source.z;
  float outside = length(max(abs(fromCentre) - halfSize + rounding, 0.0)) - rounding;
  float letter = texelFetch(atlas, ivec2(source.xy + halfSize + fromCentre), 0).r;
  fragment = vec4(colour.rgb, colour.a * (rounding > 0.0 ? coverage(outside, 1.0) : letter));
}
#endif
