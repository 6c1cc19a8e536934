#include "grader/rigid-bodies/checks/stack_fixture.hpp"

#include <algorithm>
#include <numeric>

#include "grader/system/text.hpp"

namespace tumble::rigid {
namespace {

std::string showLayers(const Layers& layers) {
  std::string text;
  for (const std::vector<BodyId>& layer : layers) {
    std::vector<std::string> ids;
    ids.reserve(layer.size());
    for (const BodyId id : layer) ids.push_back(std::to_string(id));
    text += "{" + join(ids, ", ") + "}";
  }
  return shortened(text.empty() ? "{}" : text, 200);
}

std::size_t layerOf(const Layers& layers, BodyId id) {
  std::size_t level = 0;
  while (level < layers.size() && std::count(layers[level].begin(), layers[level].end(), id) == 0)
    ++level;
  return level;
}

}  // namespace

BodyId Pile::add(const RigidBody& body) {
  bodies.push_back(body);
  return bodies.size();
}

void Pile::support(BodyId lower, BodyId upper, const Vec3& point, const Vec3& normal) {
  contacts.push_back({point, normal, 1e-7, upper, lower});
}

std::vector<BodyId> Pile::addColumn(const std::vector<double>& masses, double radius, double x,
                                    double overlap) {
  std::vector<BodyId> ids;
  Vec3 bottom(x, 0, 0);
  for (const double mass : masses) {
    RigidBody ball =
        solidBody(Shape::sphere(radius), mass, fmt::format("ball {}", bodies.size() + 1));
    ball.position = bottom + (radius - overlap) * upwards;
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
    if (contact.b == 1 || i % 2 == 0) continue;
    std::swap(contact.a, contact.b);
    contact.normal = -contact.normal;
  }
  random.shuffle(mixed.contacts);
  return mixed;
}

Layers StackCheck::layersOf(const Pile& pile, const std::string& causeIfMissing) {
  const Scene scene = sceneOf(pile.bodies, 1.0 / 120, withStacking, onEarth);
  std::string contacts;
  for (const Contact& contact : pile.contacts) {
    contacts += fmt::format("\ncontact: a = {}, b = {}, normal {}", contact.a, contact.b,
                            show(contact.normal));
  }
  given("{}{}", listOf(scene), contacts);
  solution.load(scene);
  Layers layers = solution.contactLayers(pile.contacts);
  for (BodyId id = 2; id <= pile.bodies.size(); ++id) {
    std::ptrdiff_t times = 0;
    for (const auto& layer : layers) times += std::count(layer.begin(), layer.end(), id);
    Comparison once = holds(times == 1, fmt::format("body {} is {} times in your layers {}", id,
                                                    times, showLayers(layers)));
    if (!causeIfMissing.empty()) once.suspectIf(causeIfMissing, times == 0 && !layers.empty());
    REQUIRE(once);
  }
  return layers;
}

void StackCheck::requireSupportsFirst(const Pile& pile) {
  const Layers layers = layersOf(pile);
  const auto level = [&](BodyId id) { return layerOf(layers, id); };
  const auto lower = [](const Contact& contact) {
    return contact.normal.y() > 0 ? contact.b : contact.a;
  };
  const auto upper = [](const Contact& contact) {
    return contact.normal.y() > 0 ? contact.a : contact.b;
  };
  const auto onFloor = [&](BodyId id) {
    return std::any_of(pile.contacts.begin(), pile.contacts.end(),
                       [&](const Contact& contact) { return contact.a == id && contact.b == 1; });
  };
  std::vector<Contact> inner = pile.contacts;
  std::erase_if(inner, [](const Contact& contact) { return contact.b == 1; });
  const auto always = [&](const auto& test) {
    return std::all_of(inner.begin(), inner.end(), test);
  };

  const auto byHeight = [&](const Contact& c) {
    const bool aIsLower = pile[c.a].position.y() < pile[c.b].position.y();
    return aIsLower ? level(c.a) < level(c.b) : level(c.b) < level(c.a);
  };
  const bool groundedOnly = layers.size() > 1 && always([&](const Contact& c) {
                              return onFloor(upper(c)) || level(lower(c)) < level(upper(c));
                            });

  for (const Contact& contact : inner) {
    Comparison order =
        holds(level(lower(contact)) < level(upper(contact)),
              fmt::format("body {} holds up body {}, but is not before it in your layers {}",
                          lower(contact), upper(contact), showLayers(layers)));
    order
        .suspectIf("top-down",
                   always([&](const Contact& c) { return level(lower(c)) > level(upper(c)); }))
        .suspectIf("contact-order",
                   always([&](const Contact& c) { return level(c.b) < level(c.a); }) ||
                       always([&](const Contact& c) { return level(c.b) > level(c.a); }));
    REQUIRE(
        order.suspectIf("by-height", always(byHeight)).suspectIf("nearest-ground", groundedOnly));
  }
}

}  // namespace tumble::rigid
