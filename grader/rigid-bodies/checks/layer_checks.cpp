// stacking.layers: any layers will do in which each body comes after its supports.
#include <numbers>

#include "grader/rigid-bodies/checks/stack_fixture.hpp"

namespace tumble::rigid {
namespace {

using StackingLayers = StackCheck;

TEST_F(StackingLayers, Columns) {
  Pile pile = floorPile();
  pile.addColumn({1, 1, 1, 1}, random.between(0.2, 0.25), -1);
  pile.addColumn({1, 1, 1}, random.between(0.32, 0.4), 1);
  // Not all that is fixed is a plane.
  RigidBody pedestal = ballAt({3, 0.15, 0}, 0.3, 1, "pedestal");
  pedestal.fixed = true;
  pile.addBallOn(pile.addBallOn(pile.add(pedestal), upwards), upwards);
  requireSupportsFirst(pile);
}

// A ramp runs from the floor to the top of two boxes. The upper box holds it up, although the
// ramp's centre is the lower. This is the only check that sorting by height fails.
TEST_F(StackingLayers, Support) {
  const double h = random.between(0.2, 0.3);
  Pile pile = floorPile();
  BodyId below = 1;
  for (const double height : {h, 3 * h}) {
    RigidBody box = solidBody(Shape::box(Vec3::Constant(h)), 1);
    box.position = Vec3(h, height, 0);
    const BodyId id = pile.add(box);
    for (const double x : {0.0, 2 * h}) pile.support(below, id, Vec3(x, height - h, 0));
    below = id;
  }
  const double slope = random.between(0.4, 0.6);
  const double length = 4 * h / std::sin(slope);
  RigidBody ramp = solidBody(Shape::box({0.55 * length, 0.02, h}), 1);
  ramp.rotation = turnBy(slope * Vec3::UnitZ());
  const Vec3 edge(0, 4 * h, 0);
  const Vec3 foot = edge - ramp.rotation * Vec3(length, 0, 0);
  ramp.position = foot + ramp.rotation * Vec3(0.55 * length, 0.02, 0);
  const BodyId id = pile.add(ramp);
  pile.support(1, id, foot);
  pile.support(below, id, edge, ramp.rotation * upwards);
  requireSupportsFirst(pile);
  requireSupportsFirstOnItsSide(pile);
}

// Each of three planks has one end on the floor and the other on the next plank. No order is right,
// so all that is asked of them is that the sort ends and loses none. Beside them, three balls lean
// on each other at nearly the steepest angle that counts as support, and one touches nothing.
TEST_F(StackingLayers, Ring) {
  Pile pile = floorPile();
  for (BodyId i = 0; i < 3; ++i) {
    const Quat heading = turnBy(2 * std::numbers::pi / 3 * static_cast<double>(i) * upwards);
    RigidBody plank = solidBody(Shape::box({1, 0.05, 0.1}), 1, Pile::ringMember);
    plank.rotation = turnBy(0.1 * Vec3::UnitZ());
    plank.position = Vec3(0, 0.15, 0.3);
    const BodyId id = pile.add(movedBy(plank, heading));
    pile.support(1, id, heading * Vec3(-1, 0, 0.3));
    pile.support(2 + (i + 1) % 3, id, heading * Vec3(0.52, 0.15, 0.3));
  }
  BodyId ball = pile.addColumn({1}, 0.2, 3).front();
  for (int i = 0; i < 2; ++i) {
    const double lean = random.between(55, 58) * std::numbers::pi / 180;
    ball = pile.addBallOn(ball, turnBy(lean * Vec3::UnitX()) * upwards);
  }
  pile.add(ballAt({-3, 2, 0}, 0.2, 1, "loose ball"));
  requireSupportsFirst(pile);
}

}  // namespace
}  // namespace tumble::rigid
