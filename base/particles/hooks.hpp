// Every function that a solution writes, by task. This is the one header that a solution needs.
// The stubs and the handout say what each must do. Any hook may call any other.
#pragma once

#include "base/particles/world.hpp"
#include "base/physics/draw.hpp"
#include "base/physics/hook.hpp"

namespace tumble::particles {

TUMBLE_TASK("verlet.integrate")
void integrate(Particle& particle, const Vec3& gravity, double dt);
TUMBLE_TASK("links.stick")
void satisfyStick(Particle& a, Particle& b, const Link& link);
TUMBLE_TASK("links.slack")
void satisfyRope(Particle& a, Particle& b, const Link& link);
TUMBLE_TASK("links.slack")
void satisfyBumper(Particle& a, Particle& b, const Link& link);
TUMBLE_TASK("links.spring")
void applySpring(Particle& a, Particle& b, const Link& link);
TUMBLE_TASK("links.spring")
void applyDamper(Particle& a, Particle& b, const Link& link, double dt);
TUMBLE_TASK("links.relax")
void relax(World& world);
TUMBLE_TASK("wind.triangle")
void applyWind(Particle& a, Particle& b, Particle& c, const Air& air, double dt);
TUMBLE_TASK("contacts.simple")
Proximity nearPlane(const Vec3& point, const Plane& plane);
TUMBLE_TASK("contacts.simple")
Proximity nearSphere(const Vec3& point, const Sphere& sphere);
TUMBLE_TASK("contacts.terrain")
Proximity nearTerrain(const Vec3& point, const Terrain& terrain);
TUMBLE_TASK("contacts.mesh")
Vec3 closestOnTriangle(const Vec3& point, const Vec3& a, const Vec3& b, const Vec3& c);
TUMBLE_TASK("contacts.push")
void pushOut(Particle& particle, const Proximity& surface, double friction);

}  // namespace tumble::particles
