// The quantities that checks measure, worked out from a body's state alone.
#pragma once

#include "base/rigid-bodies/service/fields.hpp"

namespace tumble::rigid {

struct Pair {
  RigidBody a;
  RigidBody b;
};

inline const Vec3 upwards = Vec3::UnitY();
constexpr double earthGravity = 9.81;

/// A uniform solid at the origin, with its true inertia, and neither friction nor restitution.
RigidBody solidBody(const Shape& shape, double mass, const std::string& name = "");

/// Such a sphere, somewhere else.
RigidBody ballAt(const Vec3& position, double radius, double mass, const std::string& name = "");

/// The mean of |p|²·1 − p pᵀ over the solid.
Mat3 trueMoment(const Shape& shape);

Mat3 turnOf(const RigidBody& body);
Mat3 tensorOf(const RigidBody& body);  ///< the inertia in world space
Vec3 placeOf(const RigidBody& body, const Vec3& bodyPoint);
Vec3 velocityAt(const RigidBody& body, const Vec3& worldPoint);
Vec3 angularMomentumAbout(const RigidBody& body, const Vec3& worldPoint);
double energyOf(const RigidBody& body, const Vec3& gravity);

/// The signed distance from a point in world space to a body's surface.
double distanceFrom(const RigidBody& body, const Vec3& worldPoint);

/// The part of `vector` at right angles to a unit normal.
Vec3 acrossNormal(const Vec3& vector, const Vec3& normal);

/// The turn about the direction of `angles`, by its length in radians; and the reverse.
Quat turnBy(const Vec3& angles);
Vec3 anglesBetween(const Quat& from, const Quat& to);

/// The least turn that points `from` along `to`. They must not be parallel.
Quat turnBetween(const Vec3& from, const Vec3& to);

/// Turns a body about the origin, velocities and all, and then shifts it.
RigidBody movedBy(RigidBody body, const Quat& turn, const Vec3& shift = Vec3::Zero());

/// The body in that state, or with that rotation.
RigidBody movedTo(RigidBody body, const Motion& motion);
RigidBody turnedTo(RigidBody body, const Quat& rotation);

/// The pair with the ids that it would have as the only two bodies of a world.
Pair numbered(Pair pair);

/// The body in words, leaving out whatever is zero.
std::string describe(const RigidBody& body);
std::string describe(const Pair& pair);

}  // namespace tumble::rigid
