// Runs this assignment's scenes, in a solution's process.
#include "base/particles/service/requests.hpp"

#include <numbers>

#include "base/link/scene_run.hpp"
#include "base/particles/hooks.hpp"
#include "base/particles/scene/scene.hpp"

namespace tumble::particles {
namespace {

class ParticleRun : public SceneRun {
 public:
  explicit ParticleRun(const Scene& scene)
      : SceneRun(scene.staging.dt), scene_(scene), world_(scene.obstacles) {
    world_.particles = scene.particles;
    world_.links = scene.links;
    world_.sails = scene.sails;
    world_.gravity = scene.gravity;
    world_.air = scene.air;
    world_.drag = scene.drag;
    world_.sweeps = scene.sweeps;
    // Each starts from where free flight would have had it one step earlier.
    for (std::size_t i = 0; i < scene.particles.size(); ++i) {
      Particle& particle = world_.particles[i];
      particle.previous = particle.position;
      if (particle.pinned) continue;
      particle.previous -= dt() * (scene.velocities[i] - dt() / 2 * scene.gravity);
    }
  }

  World& world() { return world_; }

 private:
  void step() override {
    const double phase = 2 * std::numbers::pi * time() / scene_.gustPeriod;
    world_.air.wind = scene_.air.wind + std::sin(phase) * scene_.gust;
    world_.step(dt());
  }

  std::vector<Motion> motions() const override {
    std::vector<Motion> all(world_.particles.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Particle& particle = world_.particles[i];
      const Vec3 velocity = stepsTaken() == 0 ? scene_.velocities[i] : particle.velocity(dt());
      all[i] = {i, particle.position, Quat::Identity(), velocity};
    }
    return all;
  }

  const StubLog& stubs() const override { return world_.stubs(); }

  void drawTowards(std::size_t index, const Vec3& target) override {
    Particle& particle = world_.particles.at(index);
    particle.previous = particle.position - strideTowards(particle.position, target);
  }

  Scene scene_;
  World world_;
};

}  // namespace

World& framework::loadedWorld() {
  return static_cast<ParticleRun&>(currentRun()).world();
}

std::size_t framework::relaxAlone(std::vector<Particle>& particles, const std::vector<Link>& links,
                                  std::size_t sweeps) {
  World world;
  world.particles = particles;
  world.links = links;
  world.sweeps = sweeps;
  relax(world);
  particles = world.particles;
  return world.keepOutCalls();
}

}  // namespace tumble::particles

tumble::Service tumble::assignmentService() {
  return sceneService<particles::ParticleRun, particles::Scene>();
}
