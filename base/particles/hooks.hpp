// Every function that a solution writes, by task. This is the one header that a solution needs.
// The stubs and the handout say what each must do. Any hook may call any other.
#pragma once

#include "base/particles/world.hpp"
#include "base/physics/draw.hpp"
#include "base/physics/hook.hpp"

namespace tumble::particles {

// verlet.integrate
TUMBLE_HOOK void integrate(Particle& particle, const Vec3& gravity, double dt);
// links.stick
TUMBLE_HOOK void satisfyStick(Particle& a, Particle& b, const Link& link);
// links.slack
TUMBLE_HOOK void satisfyRope(Particle& a, Particle& b, const Link& link);
TUMBLE_HOOK void satisfyBumper(Particle& a, Particle& b, const Link& link);
// links.spring
TUMBLE_HOOK void applySpring(Particle& a, Particle& b, const Link& link);
TUMBLE_HOOK void applyDamper(Particle& a, Particle& b, const Link& link, double dt);
// links.relax
TUMBLE_HOOK void relax(World& world);
// wind.triangle
TUMBLE_HOOK void applyWind(Particle& a, Particle& b, Particle& c, const Air& air, double dt);
// contacts.simple
TUMBLE_HOOK Proximity nearPlane(const Vec3& point, const Plane& plane);
TUMBLE_HOOK Proximity nearSphere(const Vec3& point, const Sphere& sphere);
// contacts.terrain
TUMBLE_HOOK Proximity nearTerrain(const Vec3& point, const Terrain& terrain);
// contacts.mesh
TUMBLE_HOOK Vec3 closestOnTriangle(const Vec3& point, const Vec3& a, const Vec3& b, const Vec3& c);
// contacts.push
TUMBLE_HOOK void pushOut(Particle& particle, const Proximity& surface, double friction);

}  // namespace tumble::particles
