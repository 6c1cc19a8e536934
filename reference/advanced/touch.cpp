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
      size(body.shape.halfSizes().minCoeff()),
      half(body.shape.halfSizes()),
      centre(body.position),
      axes(body.rotation.toRotationMatrix()) {
  if (size == 0) size = 1e30;
  if (kind == Kind::Mesh) mesh = &body.shape.mesh();
  if (kind != Kind::Hull) return;
  hull = &body.shape.hull();
  size = hull->innerRadius;
  if (isBoxInDisguise(body.shape)) kind = Kind::Box;  // which has quicker tests
}

double findTouches(const Solid& a, const Solid& b, double margin, const Vec3& travel,
                   std::vector<Touch>& touches) {
  const auto offer = [&](const Touch& touch) {
    if (touch.gap <= margin) touches.push_back(touch);
    return touch.gap;
  };
  if (b.kind == Kind::Mesh) return findMeshTouches(a, *b.mesh, margin, travel, touches);
  if (a.kind > Kind::Plane || b.kind > Kind::Plane)
    return findConvexTouches(a, b, margin, travel, touches);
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

std::vector<Contact> anyShapeContacts(const RigidBody& a, const RigidBody& b) {
  if (rankOf(Solid(a)) <= rankOf(Solid(b))) return overlapsOf(a, b);
  std::vector<Contact> contacts = overlapsOf(b, a);
  for (Contact& contact : contacts) contact.normal *= -1;
  return contacts;
}

// Each is at the nearest point of a triangle, and none is at an inner edge.
std::vector<Contact> sphereMesh(const RigidBody& sphere, const Mesh& mesh) {
  std::vector<Touch> touches;
  findMeshTouches(Solid(sphere), mesh, 0, Vec3::Zero(), touches);
  std::vector<Contact> contacts;
  contacts.reserve(touches.size());
  for (const Touch& touch : touches) contacts.push_back({touch.onB(), touch.normal, -touch.gap});
  return contacts;
}

std::vector<Contact> withoutInnerEdges(const RigidBody& sphere, const Mesh& mesh,
                                       const std::vector<Contact>& /*contacts*/) {
  return sphereMesh(sphere, mesh);
}

}  // namespace tumble::rigid
