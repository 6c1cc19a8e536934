#include "base/rigid-bodies/service/script_functions.hpp"

#include <algorithm>
#include <cstdio>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {
inline namespace framework {
namespace {

using ValueKind = ScriptValue::Kind;

struct Misuse {
  std::string cause;
};

/// A call that is being answered. Its arguments count from 0, and a wrong one throws Misuse.
struct ScriptCall {
  ScriptStage& stage;
  const ScriptValues& given;
  ScriptAnswer answer{};

  bool has(std::size_t i) const { return i < given.size() && given[i].kind != ValueKind::Nothing; }

  const ScriptValue& at(std::size_t i, ValueKind kind, const char* what) const {
    if (!has(i) || given[i].kind != kind) refuse(i, what);
    return given[i];
  }

  [[noreturn]] static void refuse(std::size_t i, const char* what) {
    throw Misuse{"argument " + std::to_string(i + 1) + " must be " + what};
  }

  static bool isFinite(const ScriptValue& value) {
    return value.kind == ValueKind::Number && std::isfinite(value.number);
  }

  double number(std::size_t i) const {
    if (!has(i) || !isFinite(given[i])) refuse(i, "a finite number");
    return given[i].number;
  }

  const ScriptValues& numbers(std::size_t i, std::size_t count, const char* what) const {
    const ScriptValue& list = at(i, ValueKind::Table, what);
    if (list.items.size() != count || !list.keys.empty() ||
        !std::all_of(list.items.begin(), list.items.end(), isFinite))
      refuse(i, what);
    return list.items;
  }

  Vec3 vector(std::size_t i) const {
    const ScriptValues& parts = numbers(i, 3, "three finite numbers, as in {0, 1, 0}");
    return {parts[0].number, parts[1].number, parts[2].number};
  }

  const std::string& text(std::size_t i) const { return at(i, ValueKind::Text, "text").text; }

  const std::map<std::string, BodyId>& ids() const {
    for (; stage.named < stage.world.bodies.size(); ++stage.named) {
      const RigidBody& body = stage.world.bodies[stage.named];
      if (!body.shape.halfSizes().isZero(0)) stage.ids[body.name] = stage.named;
    }
    return stage.ids;
  }

  /// The one that the first argument names.
  RigidBody& body() const {
    const std::string& name = at(0, ValueKind::Text, "a body's name").text;
    const auto found = ids().find(name);
    if (found == stage.ids.end())
      throw Misuse{"no body that has entered the scene is named '" + name + "'"};
    return stage.world.bodies[found->second];
  }

  /// The same, for a caller that sets how it moves.
  RigidBody& bodyToSet() const {
    if (body().fixed) throw Misuse{"'" + body().name + "' is fixed"};
    body().stash.clear();
    return body();
  }

  /// Where a force or an impulse acts.
  Vec3 pointOr(const RigidBody& body) const { return has(2) ? vector(2) : body.position; }
};

std::string quotedForToml(const std::string& text) {
  std::string literal = "\"";
  for (const char letter : text) {
    std::array<char, 8> escape{};
    std::snprintf(escape.data(), escape.size(), "\\u%04x", static_cast<unsigned char>(letter));
    const bool isPlain = static_cast<unsigned char>(letter) >= ' ' && letter != '"' &&
                         letter != '\\' && letter != 127;
    literal += isPlain ? std::string(1, letter) : escape.data();
  }
  return literal + '"';
}

std::string asToml(const ScriptValue& value) {
  if (value.kind == ValueKind::Flag) return value.number != 0 ? "true" : "false";
  if (value.kind == ValueKind::Text) return quotedForToml(value.text);
  if (value.kind == ValueKind::Number) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%.17g", value.number);
    return digits.data();
  }
  std::string items;
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    // In Lua, `repeat` is a reserved word.
    const auto key = [&] {
      return quotedForToml(value.keys[i] == "repeats" ? "repeat" : value.keys[i]) + "=";
    };
    items += (i == 0 ? "" : ",") + (value.keys.empty() ? "" : key()) + asToml(value.items[i]);
  }
  return value.keys.empty() && !items.empty() ? "[" + items + "]" : "{" + items + "}";
}

void wishFor(const std::string& table, ScriptCall& call) {
  const char* what = "a table of keys and values";
  const ScriptValue& keys = call.at(0, ValueKind::Table, what);
  if (keys.keys.size() != keys.items.size()) ScriptCall::refuse(0, what);
  call.stage.wish.text = table + "=[" + asToml(keys) + "]";
  call.answer.waits = true;
}

void addForce(ScriptCall& call) {
  const RigidBody& body = call.body();
  const Vec3 force = call.vector(1);
  call.stage.loads.push_back({body.id, force, (call.pointOr(body) - body.position).cross(force)});
}

void addImpulse(ScriptCall& call) try {
  if (call.has(0) && call.given[0].kind == ValueKind::Table) return wishFor("impulse", call);
  RigidBody& body = call.body();
  applyImpulse(body, call.vector(1), call.pointOr(body));
} catch (const NotAttempted& stub) {
  throw Misuse{std::string("the task ") + stub.task + " is not attempted"};
}

void readRotationOf(ScriptCall& call) {
  const Quat& q = call.body().rotation;
  call.answer.value.kind = ValueKind::Table;
  for (const double part : {q.w(), q.x(), q.y(), q.z()})
    call.answer.value.items.push_back(scriptValueOf(part));
}

void setRotationOf(ScriptCall& call) {
  const char* what = "a quaternion, as in {1, 0, 0, 0}";
  const ScriptValues& parts = call.numbers(1, 4, what);
  const Quat q(parts[0].number, parts[1].number, parts[2].number, parts[3].number);
  if (!std::isnormal(q.norm())) ScriptCall::refuse(1, what);
  call.bodyToSet().rotation = q.normalized();
}

void listBodies(ScriptCall& call) {
  call.answer.value.kind = ValueKind::Table;
  for (const RigidBody& body : call.stage.world.bodies) {
    if (!body.shape.halfSizes().isZero(0))
      call.answer.value.items.push_back(scriptValueOf(body.name));
  }
}

void setCamera(ScriptCall& call) {
  const Vec3 eye = call.vector(0), target = call.vector(1);
  if (eye == target) throw Misuse{"the camera's position is also its target"};
  const double angle = call.has(2) ? call.number(2) : 0;  // the grader knows the scene's own
  if (call.has(2) && (angle < 1 || angle > 150)) ScriptCall::refuse(2, "from 1 to 150 degrees");
  call.stage.direction.camera = {
      {{eye.x(), eye.y(), eye.z()}, {target.x(), target.y(), target.z()}, angle}};
}

void setDrawingColour(ScriptCall& call) {
  const Vec3 colour = call.vector(0);
  if (colour.minCoeff() < 0 || colour.maxCoeff() > 1)
    ScriptCall::refuse(0, "red, green and blue, each from 0 to 1");
  draw::colour(colour.x(), colour.y(), colour.z());
}

}  // namespace

ScriptFunctions scriptFunctions(ScriptStage& stage) {
  ScriptFunctions all;
  const auto offer = [&](const std::string& name,
                         const std::function<void(ScriptCall&)>& function) {
    all[name] = [&stage, function](const ScriptValues& given) {
      ScriptCall call{stage, given};
      try {
        function(call);
      } catch (const Misuse& misuse) {
        call.answer.error = misuse.cause;
      }
      return call.answer;
    };
  };
  for (const std::string table : {"body", "joint", "plane", "mesh", "terrain", "level"}) {
    offer("add_" + table, [table](ScriptCall& call) { wishFor(table, call); });
  }
  for (const auto& state : {std::pair("position", &RigidBody::position),
                            {"velocity", &RigidBody::velocity},
                            {"angular_velocity", &RigidBody::angularVelocity}}) {
    offer(state.first, [state](ScriptCall& call) {
      call.answer.value = scriptValueOf(call.body().*state.second);
    });
    offer(std::string("set_") + state.first,
          [state](ScriptCall& call) { call.bodyToSet().*state.second = call.vector(1); });
  }
  offer("rotation", readRotationOf);
  offer("set_rotation", setRotationOf);
  offer("mass", [](ScriptCall& call) { call.answer.value = scriptValueOf(call.body().mass); });
  offer("bodies", listBodies);
  offer("add_force", addForce);
  offer("add_torque", [](ScriptCall& call) {
    call.stage.loads.push_back({call.body().id, Vec3::Zero(), call.vector(1)});
  });
  offer("add_impulse", addImpulse);
  offer("set_camera", setCamera);
  offer("set_caption", [](ScriptCall& call) { call.stage.direction.caption = {call.text(0)}; });
  offer("draw_colour", setDrawingColour);
  offer("draw_point", [](ScriptCall& call) { draw::point(call.vector(0)); });
  offer("draw_line", [](ScriptCall& call) { draw::line(call.vector(0), call.vector(1)); });
  offer("draw_arrow", [](ScriptCall& call) { draw::arrow(call.vector(0), call.vector(1)); });
  offer("draw_box", [](ScriptCall& call) { draw::box(call.vector(0), call.vector(1)); });
  offer("draw_sphere", [](ScriptCall& call) { draw::sphere(call.vector(0), call.number(1)); });
  offer("draw_text", [](ScriptCall& call) { draw::text(call.vector(0), call.text(1)); });
  return all;
}

ScriptValue scriptValueOf(double number) {
  return {ValueKind::Number, number};
}

ScriptValue scriptValueOf(const std::string& text) {
  return {ValueKind::Text, 0, text};
}

ScriptValue scriptValueOf(const Vec3& vector) {
  ScriptValue list{ValueKind::Table};
  for (const double part : vector) list.items.push_back(scriptValueOf(part));
  return list;
}

}  // namespace framework
}  // namespace tumble::rigid
