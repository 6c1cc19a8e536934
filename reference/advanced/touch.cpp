#include "touch.hpp"

namespace tumble::rigid {
namespace {

using Kind = Shape::Kind;

Touch ballOnBall(const Solid& a, const Solid& b) {
  const Vec3 offset = a.centre - b.centre;
  const double distance = offset.norm();
  const Vec3 normal = distance > 0 ? Vec3(offset / distance) : Vec3::UnitY();
  return {a.centre - a.size * normal, normal, distance - a.size - b.size};
}

Touch pointOnPlane(const Vec3& point, const Solid& plane) {
  return {point, plane.axes.col(1), plane.axes.col(1).dot(point - plane.centre)};
}

Touch boxOnBall(const Solid& box, const Solid& ball) {
  const Vec3 centre = box.localFromWorld(ball.centre);
  Vec3 outward = centre - centre.cwiseMax(-box.half).cwiseMin(box.half);
  double distance = outward.norm();
  if (distance > 0) {
    outward /= distance;
  } else {  // the way out is through the nearest face
    Eigen::Index axis = 0;
    distance = (centre.cwiseAbs() - box.half).maxCoeff(&axis);
    outward[axis] = std::copysign(1.0, centre[axis]);
  }
  const Vec3 normal = -(box.axes * outward);
  return {ball.centre + distance * normal, normal, distance - ball.size};
}

// What the hooks report: the overlaps alone, each at whichever end lies deeper in both bodies.
std::vector<Contact> overlapsOf(const RigidBody& a, const RigidBody& b) {
  std::vector<Touch> touches;
  findTouches(Solid(a), Solid(b), 0, Vec3::Zero(), touches);
  std::vector<Contact> contacts;
  for (const Touch& touch : touches) {
    const bool endOfA = b.shape.collisionTest(bodyFromWorld(b, touch.onA)).distance <=
                        a.shape.collisionTest(bodyFromWorld(a, touch.onB())).distance;
    contacts.push_back({endOfA ? touch.onA : touch.onB(), touch.normal, -touch.gap});
  }
  return contacts;
}

RigidBody halfSpace(const Plane& plane) {
  RigidBody body;
  body.shape = Shape::plane();
  body.position = plane.point;
  const Vec3 across = plane.normal.unitOrthogonal();
  body.rotation = (Mat3() << across, plane.normal, across.cross(plane.normal)).finished();
  return body;
}

}  // namespace

Solid::Solid(const RigidBody& body)
    : kind(body.shape.kind()),
      size(kind == Kind::Sphere || kind == Kind::Box ? body.shape.halfSizes().minCoeff() : 1e30),
      half(body.shape.halfSizes()),
      centre(body.position),
      axes(body.rotation.toRotationMatrix()) {}

double findTouches(const Solid& a, const Solid& b, double margin, const Vec3& travel,
                   std::vector<Touch>& touches) {
  const auto offer = [&](const Touch& touch) {
    if (touch.gap <= margin) touches.push_back(touch);
    return touch.gap;
  };
  if (a.kind == Kind::Sphere) {
    return offer(b.kind == Kind::Sphere ? ballOnBall(a, b)
                                        : pointOnPlane(a.centre - a.size * b.axes.col(1), b));
  }
  if (b.kind == Kind::Sphere) return offer(boxOnBall(a, b));
  if (b.isBox()) return findBoxTouches(a, b, margin, travel, touches);

  double distance = INFINITY;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 signs(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
    const Vec3 point = a.worldFromLocal(signs.cwiseProduct(a.half));
    distance = std::min(distance, offer(pointOnPlane(point, b)));
  }
  return distance;
}

std::vector<Contact> sphereSphere(const RigidBody& a, const RigidBody& b) {
  return overlapsOf(a, b);
}

std::vector<Contact> spherePlane(const RigidBody& sphere, const Plane& plane) {
  return overlapsOf(sphere, halfSpace(plane));
}

std::vector<Contact> boxPlane(const RigidBody& box, const Plane& plane) {
  return overlapsOf(box, halfSpace(plane));
}

std::vector<Contact> boxSphere(const RigidBody& box, const RigidBody& sphere) {
  return overlapsOf(box, sphere);
}

std::vector<Contact> boxBox(const RigidBody& a, const RigidBody& b) {
  return overlapsOf(a, b);
}

}  // namespace tumble::rigid
