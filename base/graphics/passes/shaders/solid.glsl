// What the shaders of spheres, boxes and triangles share.

uniform mat4 shadowFromWorld;  // to texture coordinates and depth, each from 0 to 1
uniform float shadowTexel;     // in metres

// The point is lifted off its surface so that the surface does not shadow itself.
vec3 inShadowMap(vec3 point, vec3 normal) {
  return (shadowFromWorld * vec4(point + 1.9 * shadowTexel * normal, 1.0)).xyz;
}

#ifdef VERTEX
// These mirror Solid.
layout(location = 0) in mat3 axes;  // it takes three locations
layout(location = 3) in vec3 origin;
layout(location = 4) in vec4 colourAndPattern;
layout(location = 5) in vec3 inkColour;

// A vertex of the three faces of the unit box on the given side (each of its parts is -1 or 1).
// No more than three can be seen from anywhere. `face` is the axis of the normal.
vec3 boxVertex(vec3 side, out int face, out vec2 onFace) {
  const int corners[6] = int[](0, 1, 2, 2, 1, 3);
  face = gl_VertexID / 6;
  onFace = squareCorner(corners[gl_VertexID % 6]);
  return face == 0 ? vec3(side.x, onFace.yx)
                   : face == 1 ? vec3(onFace.x, side.y, onFace.y) : vec3(onFace, side.z);
}

vec3 sideOf(vec3 v) { return step(0.0, v) * 2.0 - 1.0; }
#else
uniform sampler2DShadow shadowMap;
uniform sampler2D backdrop;

// 1 in full sun and 0 in the shadow of another solid, for a point given by inShadowMap.
float sunVisibility(vec3 p) {
  // Three look-ups in a small triangle blur away the steps between texels.
  float texel = 1.0 / float(textureSize(shadowMap, 0).x);
  float lit = texture(shadowMap, p + texel * vec3(0.68, 0.18, 0)) +
              texture(shadowMap, p + texel * vec3(-0.5, 0.5, 0)) +
              texture(shadowMap, p + texel * vec3(-0.18, -0.68, 0));
  vec3 offCentre = abs(p - 0.5);
  float offMap = smoothstep(0.45, 0.5, max(offCentre.x, max(offCentre.y, offCentre.z)));
  return mix(lit / 3.0, 1.0, offMap);
}

// A surface fades to ink over its last pixel, and an outline fades from ink over the next one.
// The jagged boundary between them is ink on both sides, and so cannot be seen.
vec4 inked(vec3 colour, vec3 ink, float pixelsInside) {
  return vec4(mix(ink, colour, clamp(pixelsInside, 0.0, 1.0)), 1.0);
}

// A colour for markings that shows on the given one: ivory, or slate on what is nearly white.
vec3 contrasting(vec3 colour) {
  return dot(colour, vec3(0.3, 0.6, 0.1)) < 0.82 ? vec3(1.0, 0.98, 0.93) : vec3(0.35, 0.42, 0.55);
}

// This pixel of a plane, in shadow. Where the plane is hidden, the backdrop is all zero; the result is
// then white, which darkens nothing.
vec4 darkened(vec3 factor) {
  vec4 unshadowed = texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0);
  return vec4(unshadowed.rgb * factor + (1.0 - unshadowed.a), 1.0);
}

float perPixel(float value) { return length(vec2(dFdx(value), dFdy(value))) + 1e-12; }
#endif
