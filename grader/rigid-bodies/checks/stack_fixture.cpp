#include "grader/rigid-bodies/checks/stack_fixture.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numbers>
#include <numeric>

#include "grader/system/text.hpp"

namespace tumble::rigid {
namespace {

std::string showLayers(const Layers& layers) {
  std::string text;
  for (const auto& layer : layers) text += fmt::format("{{{}}}", fmt::join(layer, ", "));
  return shortened(text.empty() ? "{}" : text, 200);
}

std::size_t layerOf(const Layers& layers, BodyId id) {
  std::size_t level = 0;
  while (level < layers.size() && std::ranges::count(layers[level], id) == 0) ++level;
  return level;
}

Contact reversed(const Contact& contact) {
  return {contact.point, -contact.normal, contact.depth, contact.b, contact.a};
}

/// The same contact with the upper body as a.
Contact upwardsForm(const Contact& contact) {
  return contact.normal.y() > 0 ? contact : reversed(contact);
}

/// A contact, with the upper body as a, whose bodies the layers do not have in order.
std::optional<Contact> firstOutOfOrder(const Layers& layers, const Pile& pile) {
  for (const Contact& contact : pile.contacts) {
    const Contact up = upwardsForm(contact);
    if (pile[up.b].fixed || pile[up.b].name == Pile::ringMember) continue;
    if (layerOf(layers, up.b) >= layerOf(layers, up.a)) return up;
  }
  return {};
}

}  // namespace

BodyId Pile::add(const RigidBody& body) {
  bodies.push_back(body);
  return bodies.size();
}

void Pile::support(BodyId lower, BodyId upper, const Vec3& point, const Vec3& normal) {
  contacts.push_back({point, normal, countedOverlap, upper, lower});
}

BodyId Pile::addBallOn(BodyId lower, const Vec3& normal) {
  const RigidBody below = (*this)[lower];
  RigidBody ball = solidBody(below.shape, 1, fmt::format("ball {}", bodies.size() + 1));
  ball.position = below.position + (2 * below.shape.radius() - countedOverlap) * normal;
  const BodyId id = add(ball);
  support(lower, id, below.position + below.shape.radius() * normal, normal);
  return id;
}

std::vector<BodyId> Pile::addColumn(const std::vector<double>& masses, double radius, double x,
                                    double overlap) {
  std::vector<BodyId> ids;
  Vec3 bottom(x, 0, 0);
  for (const double mass : masses) {
    const RigidBody ball = ballAt(bottom + (radius - overlap) * upwards, radius, mass,
                                  fmt::format("ball {}", bodies.size() + 1));
    const BodyId lower = ids.empty() ? 1 : ids.back();
    support(lower, ids.emplace_back(add(ball)), bottom);
    bottom = ball.position + radius * upwards;
  }
  return ids;
}

Pile StackCheck::shuffled(const Pile& pile) {
  std::vector<BodyId> newIds(pile.bodies.size() - 1);
  std::iota(newIds.begin(), newIds.end(), 2);
  random.shuffle(newIds);
  newIds.insert(newIds.begin(), {0, 1});

  Pile mixed = pile;
  for (BodyId id = 1; id < newIds.size(); ++id) mixed.bodies[newIds[id] - 1] = pile[id];
  for (std::size_t i = 0; i < mixed.contacts.size(); ++i) {
    Contact& contact = mixed.contacts[i];
    contact.a = newIds[contact.a];
    contact.b = newIds[contact.b];
    // A plane is always b, as it is in a real step.
    if (contact.b != 1 && i % 2 == 1) contact = reversed(contact);
  }
  random.shuffle(mixed.contacts);
  return mixed;
}

Layers StackCheck::layersOf(const Pile& pile, const Vec3& gravity) {
  const Scene scene = sceneOf(pile.bodies, 1.0 / 120, withStacking, gravity);
  std::string contacts;
  for (const Contact& contact : pile.contacts) {
    contacts += fmt::format("\ncontact: a = {}, b = {}, normal {}", contact.a, contact.b,
                            show(contact.normal));
  }
  given("{}{}", listOf(scene), contacts);
  loadForContacts(scene);
  Layers layers = solution.contactLayers(inOwnForm(pile.contacts));
  for (BodyId id = 2; id <= pile.bodies.size(); ++id) {
    if (pile[id].fixed) continue;
    std::ptrdiff_t times = 0;
    for (const auto& layer : layers) times += std::ranges::count(layer, id);
    Comparison once = holds(times == 1, fmt::format("body {} is {} times in your layers {}", id,
                                                    times, showLayers(layers)));
    const bool dropped = times == 0 && !layers.empty();
    EXPECT_TRUE(once.suspectIf("ring-dropped", dropped && pile[id].name == Pile::ringMember));
  }
  return layers;
}

std::optional<Layers> StackCheck::ownLayersIfRight(const Scene& scene, const Pile& pile) {
  loadForContacts(scene);
  try {
    const Layers layers = solution.contactLayers(inOwnForm(pile.contacts));
    std::multiset<BodyId> ids;
    for (const std::vector<BodyId>& layer : layers) ids.insert(layer.begin(), layer.end());
    bool whole = ids.upper_bound(pile.bodies.size()) == ids.end();
    for (BodyId id = 2; id <= pile.bodies.size(); ++id) whole = whole && ids.count(id) == 1;
    if (whole && !firstOutOfOrder(layers, pile)) return layers;
  } catch (const SolutionFault&) {
    load(scene);
  }
  return {};
}

void StackCheck::requireSupportsFirstOnItsSide(const Pile& upright) {
  const Quat turn = turnBy(std::numbers::pi / 2 * Vec3::UnitX());
  const Pile mixed = shuffled(upright);
  Pile pile = mixed;
  for (RigidBody& body : pile.bodies) body = movedBy(body, turn);
  for (Contact& contact : pile.contacts) {
    contact.point = turn * contact.point;
    contact.normal = turn * contact.normal;
  }
  const Layers layers = layersOf(pile, turn * onEarth);
  EXPECT_TRUE(holds(!firstOutOfOrder(layers, mixed),
                    "a body is not after one that holds it up in your layers " + showLayers(layers))
                  .suspectIf("up-is-y", true));
}

void StackCheck::requireSupportsFirst(const Pile& ordered) {
  Layers byId;
  for (BodyId id = 2; id <= ordered.bodies.size(); ++id) byId.push_back({id});
  Pile pile = shuffled(ordered);
  while (!firstOutOfOrder(byId, pile) || !firstOutOfOrder({byId.rbegin(), byId.rend()}, pile))
    pile = shuffled(ordered);

  Layers layers = layersOf(pile);
  if (!firstOutOfOrder(layers, pile)) {
    // Which of a body's supports is listed last must not matter.
    std::ranges::reverse(pile.contacts);
    layers = layersOf(pile);
  }
  const std::optional<Contact> wrong = firstOutOfOrder(layers, pile);
  if (!wrong) return;

  // The same bodies with other lists of contacts show what the solution goes by.
  const auto sorts = [&](const Contacts& contacts) {
    return !firstOutOfOrder(solution.contactLayers(inOwnForm(contacts)), {pile.bodies, contacts});
  };
  Contacts upperFirst;
  Contacts lowerFirst;
  Contacts propped;
  Contacts levelled;
  for (const Contact& contact : pile.contacts) {
    const Contact up = upwardsForm(contact);
    upperFirst.push_back(up);
    levelled.emplace_back(contact).normal = std::copysign(1.0, contact.normal.y()) * upwards;
    lowerFirst.push_back(up.b == 1 ? up : reversed(up));
    const bool restsOnMore = std::ranges::any_of(pile.contacts, [&](const Contact& other) {
      return other.b != 1 && upwardsForm(other).a == up.a;
    });
    if (up.b != 1 || !restsOnMore) propped.push_back(contact);
  }
  const Layers unconnected = solution.contactLayers({});
  bool byHeight = true;
  for (BodyId a = 2; a <= pile.bodies.size(); ++a) {
    for (BodyId b = 2; b <= pile.bodies.size(); ++b) {
      const bool isLower = pile[a].position.y() < pile[b].position.y();
      byHeight = byHeight && (!isLower || pile[a].fixed || pile[b].fixed ||
                              layerOf(unconnected, a) < layerOf(unconnected, b));
    }
  }
  EXPECT_TRUE(
      holds(false, fmt::format("body {} holds up body {}, but is not before it in your layers {}",
                               wrong->b, wrong->a, showLayers(layers)))
          .suspectIf("one-layer", layers.size() == 1)
          .suspectIf("steep-support", std::abs(wrong->normal.y()) < 0.7 && sorts(levelled))
          .suspectIf("contact-order", sorts(upperFirst) != sorts(lowerFirst))
          .suspectIf("top-down", !firstOutOfOrder({layers.rbegin(), layers.rend()}, pile))
          .suspectIf("by-height", byHeight)
          .suspectIf("nearest-ground", sorts(propped))
          .suspectIf("same-layer", layerOf(layers, wrong->a) == layerOf(layers, wrong->b)));
}

}  // namespace tumble::rigid
