#include "base/input/staging_table.hpp"

#include <numbers>

namespace tumble {
namespace {

constexpr double maxSteps = 1e8;

Camera readCamera(const TomlTable& table, const Eigen::AlignedBox3d& subject) {
  table.allowOnly({"position", "target", "field_of_view"});
  Camera camera;
  camera.fieldOfView = table.positive("field_of_view", camera.fieldOfView);
  table.require(camera.fieldOfView < 170, "field_of_view",
                "'field_of_view' must be under 170 degrees");
  // By default, stand back until the subject fills about half of the picture's height.
  const double size = subject.isEmpty() ? 1 : subject.diagonal().norm();
  const double distance = size / std::tan(camera.fieldOfView * std::numbers::pi / 360);
  const Vec3 centre = subject.isEmpty() ? Vec3::Zero() : Vec3(subject.center());
  const Vec3 target = readVector(table, "target", centre);
  const Vec3 position = readVector(table, "position", target + distance * Vec3(0.36, 0.4, 0.84));
  if (position == target) table.fail("position", "the camera's position is also its target");
  Vec3::Map(camera.target.data()) = target;
  Vec3::Map(camera.position.data()) = position;
  return camera;
}

}  // namespace

Staging readStaging(const TomlTable& scene, const Eigen::AlignedBox3d& subject) {
  Staging staging;
  staging.dt = scene.positive("dt", staging.dt);
  staging.duration = scene.notNegative("duration", staging.duration);
  staging.speed = scene.positive("speed", staging.speed);
  const double steps = staging.duration / staging.dt;
  scene.require(steps <= maxSteps, scene.has("dt") ? "dt" : "duration",
                "duration / dt makes {:.3g} steps; the limit is {:.0e}", steps, maxSteps);
  if (staging.speed < 0.001) scene.fail("speed", "'speed' must be at least 0.001");
  staging.shutter = scene.notNegative("shutter", staging.shutter);
  if (staging.shutter > 1) scene.fail("shutter", "'shutter' is a share of a frame, from 0 to 1");
  staging.camera = readCamera(scene.table("camera"), subject);
  return staging;
}

Vec3 readVector(const TomlTable& table, const std::string& key) {
  return Vec3(table.numbers(key, 3).data());
}

Vec3 readVector(const TomlTable& table, const std::string& key, const Vec3& fallback) {
  return table.has(key) ? readVector(table, key) : fallback;
}

Colour readColour(const TomlTable& table, const Colour& fallback) {
  if (!table.has("colour")) return fallback;
  const Eigen::Vector3f colour = readVector(table, "colour").cast<float>();
  table.require(colour.minCoeff() >= 0 && colour.maxCoeff() <= 1, "colour",
                "'colour' is red, green and blue, each from 0 to 1");
  return {colour.x(), colour.y(), colour.z()};
}

}  // namespace tumble
