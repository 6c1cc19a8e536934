// A model, lit on whichever side faces the eye; or, with FROM_SUN, its depth as the sun sees it.

VARYING vec3 point;
VARYING vec3 ownPoint;  // in the model's space
VARYING vec3 normal;
VARYING vec3 inside;
flat VARYING vec4 paint;
flat VARYING float inkShade;

#ifdef VERTEX
// These mirror ModelVertex.
layout(location = 6) in vec3 vertex;
layout(location = 7) in vec3 vertexNormal;
layout(location = 8) in vec3 vertexInside;

void main() {
  ownPoint = vertex;
  point = origin + axes * vertex;
  normal = axes * vertexNormal;
  inside = vertexInside;
  paint = colourAndPattern;
  inkShade = inkColour.x;
#ifdef FROM_SUN
  gl_Position = vec4(2.0 * (shadowFromWorld * vec4(point, 1.0)).xyz - 1.0, 1.0);
#else
  gl_Position = clipFromWorld * vec4(point, 1.0);
#endif
}
#elif defined(FROM_SUN)
void main() {}
#else
uniform float horizon;
uniform float tileSize;

// From -1 to 1: which side of the nearest of some planes a point is on, blurred over a pixel.
vec3 sideOfPlanes(vec3 offset, vec3 pixel) { return clamp(2.0 * offset / pixel, -1.0, 1.0); }

// A body has its octants marked, so that its turning shows. Scenery has faint tiles, for scale.
vec3 patterned(vec3 facing) {
  vec3 pixel = fwidth(ownPoint) + 1e-9;
  vec3 octant = sideOfPlanes(ownPoint, pixel);
  vec3 marked = mix(paint.rgb, contrasting(paint.rgb), 0.3 + 0.3 * octant.x * octant.y * octant.z);
  vec3 tile = sideOfPlanes(abs(mod(point / tileSize + 0.5, 2.0) - 1.0) - 0.5, pixel / tileSize);
  tile *= 1.0 - smoothstep(0.2, 0.6, pixel / tileSize);
  float chequer = facing.y > 0.55 ? tile.x * tile.z : tile.y * (facing.x > facing.z ? tile.z : tile.x);
  return mix(paint.rgb * (1.0 + 0.03 * chequer), marked, paint.a);
}

void main() {
  vec3 outward = normalize(gl_FrontFacing ? normal : -normal);
  vec3 light = lighting(outward, normalize(eye - point), sunVisibility(inShadowMap(point, 2.0 * outward)));
  // Ink fades on small triangles, lest a fine mesh turn dark.
  vec3 pixel = fwidth(inside) + 1e-9;
  vec3 ink = clamp(1.0 - inside / pixel, 0.0, 1.0) * (1.0 - smoothstep(0.05, 0.4, pixel));
  vec3 colour = patterned(abs(outward)) * light * mix(1.0, inkShade, max(ink.x, max(ink.y, ink.z)));
  float haze = smoothstep(0.3, 1.0, distance(point, eye) / horizon);
  fragment = vec4(mix(colour, texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0).rgb, haze), 1.0);
}
#endif
