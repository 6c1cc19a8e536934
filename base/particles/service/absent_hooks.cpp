// What runs in place of a hook that a solution does not define.
#include "base/particles/hooks.hpp"

namespace tumble::particles {

void integrate(Particle&, const Vec3&, double) {
  notAttempted("verlet.integrate");
}
void satisfyStick(Particle&, Particle&, const Link&) {
  notAttempted("links.stick");
}
void satisfyRope(Particle&, Particle&, const Link&) {
  notAttempted("links.slack");
}
void satisfyBumper(Particle&, Particle&, const Link&) {
  notAttempted("links.slack");
}
void applySpring(Particle&, Particle&, const Link&) {
  notAttempted("links.spring");
}
void applyDamper(Particle&, Particle&, const Link&, double) {
  notAttempted("links.spring");
}
void relax(World&) {
  notAttempted("links.relax");
}
void applyWind(Particle&, Particle&, Particle&, const Air&, double) {
  notAttempted("wind.triangle");
}
Proximity nearPlane(const Vec3&, const Plane&) {
  notAttempted("contacts.simple");
}
Proximity nearSphere(const Vec3&, const Sphere&) {
  notAttempted("contacts.simple");
}
Proximity nearTerrain(const Vec3&, const Terrain&) {
  notAttempted("contacts.terrain");
}
Vec3 closestOnTriangle(const Vec3&, const Vec3&, const Vec3&, const Vec3&) {
  notAttempted("contacts.mesh");
}
void pushOut(Particle&, const Proximity&, double) {
  notAttempted("contacts.push");
}

}  // namespace tumble::particles
