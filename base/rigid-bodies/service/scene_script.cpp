#include "base/rigid-bodies/service/scene_script.hpp"

#include "base/link/protocol.hpp"

namespace tumble::rigid {
inline namespace framework {
namespace {

/// A resting body hops and sinks by a hair, so a contact has ended only after this long, in s.
constexpr double shortestParting = 0.02;

}  // namespace

SceneScript::SceneScript(const std::string& name, const std::string& text, World& world)
    : stage_{world}, script_(tumbleScriptMaker(name, text, scriptFunctions(stage_))) {}

void SceneScript::heed(Script::State state) {
  if (state == Script::State::Failed) throw SceneStopped{script_->error()};
  if (state == Script::State::Done) stage_.wish = {};
  if (state == Script::State::Waiting) stage_.wish.line = script_->line();
}

Wish SceneScript::proceed() {
  while (stage_.wish.text.empty() && !due_.empty()) {
    const auto [function, arguments] = std::move(due_.front());
    due_.pop_front();
    if (function.empty() || script_->defines(function)) heed(script_->call(function, arguments));
  }
  return stage_.wish;
}

Wish SceneScript::resume() {
  heed(script_->resume());
  return proceed();
}

bool SceneScript::prepareStep(double time, double dt) {
  dt_ = dt;
  if (!std::exchange(isPrepared_, true))
    due_.push_back({"step", {scriptValueOf(time), scriptValueOf(dt)}});
  return proceed().text.empty();
}

// A force is a load, as that acts in each of a solution's substeps.
void SceneScript::during(const std::function<void()>& step) {
  World& world = stage_.world;
  const std::vector<Load> steady = world.loads;
  for (const Load& load : std::exchange(stage_.loads, {})) world.loads.push_back(load);
  if (script_->defines("on_contact"))
    world.onContact = [this](const Contact& contact) { noteContact(contact); };
  step();
  if (world.onContact) world.findContacts();  // for a step that tells of none
  world.onContact = nullptr;
  world.loads = steady;
  std::erase_if(lastTouched_, [&](const auto& pair) {
    return world.time - pair.second > std::max(shortestParting, dt_ / 2);
  });
  isPrepared_ = false;
}

void SceneScript::noteContact(const Contact& contact) {
  const World& world = stage_.world;
  if (!lastTouched_.insert_or_assign(std::minmax(contact.a, contact.b), world.time).second) return;
  const bool swap = world.bodies.at(contact.a).fixed;
  due_.push_back(
      {"on_contact",
       {scriptValueOf(world.bodies.at(swap ? contact.b : contact.a).name),
        scriptValueOf(world.bodies.at(swap ? contact.a : contact.b).name),
        scriptValueOf(contact.point), scriptValueOf(Vec3((swap ? -1 : 1) * contact.normal))}});
}

void SceneScript::press(const std::string& key) {
  due_.push_back({"on_key", {scriptValueOf(key)}});
}

}  // namespace framework
}  // namespace tumble::rigid
