// Runs this assignment's scenes, in a solution's process.
#include "base/link/scene_run.hpp"
#include "base/ragdoll/world.hpp"

namespace tumble::ragdoll {
namespace {

/// A bounce lasts one step, which could fall between two frames. So a touch shows for this long.
constexpr double touchSeconds = 0.035;

class RagdollRun : public SceneRun {
 public:
  explicit RagdollRun(const Scene& scene)
      : SceneRun(scene.staging.dt),
        scene_(scene),
        world_(scene),
        motions_(scene.balls.size() + scene.limbs.size()),
        touchedAt_(scene.balls.size(), {-1, -1}) {
    world_.touches.resize(scene.balls.size());
    record(true);
  }

 private:
  void step() override {
    std::erase_if(scene_.bombs, [&](const Bomb& bomb) {
      if (!isDue(bomb.time)) return false;
      world_.stubs.attempt([&] {
        for (Ball& ball : world_.balls) blast(ball, bomb);
      });
      return true;
    });
    for (std::size_t i = 0; i < world_.balls.size(); ++i) {
      const Vec3& spin = scene_.spins[i];
      if (spin.isZero(0)) continue;
      Quat& rotation = world_.balls[i].rotation;
      rotation = (Eigen::AngleAxisd(dt() * spin.norm(), spin.normalized()) * rotation).normalized();
    }
    world_.step(dt());
    record(false);
  }

  void record(bool isStart) {
    for (std::size_t i = 0; i < world_.balls.size(); ++i) {
      const Ball& ball = world_.balls[i];
      const Quat turn = ball.rotation * motions_[i].rotation.conjugate();
      const Vec3 spin = isStart ? scene_.spins[i] : std::copysign(2 / dt(), turn.w()) * turn.vec();
      motions_[i] = {i, ball.position, ball.rotation, ball.velocity, spin, recentTouches(i)};
    }
    for (std::size_t i = world_.balls.size(); const Limb& limb : scene_.limbs) {
      const Ball& parent = world_.balls[limb.parent];
      const Ball& child = world_.balls[limb.child];
      Vec3 bend = (parent.position + child.position) / 2;
      world_.stubs.attempt(limbIsStub_, [&] { bend = bendOfLimb(parent, child, limb); });
      const Vec3 velocity = isStart ? parent.velocity : (bend - motions_[i].position) / dt();
      motions_[i] = {i, bend, Quat::Identity(), velocity};
      ++i;
    }
  }

  int recentTouches(std::size_t ball) {
    auto& [floor, other] = touchedAt_[ball];
    if ((world_.touches[ball] & TouchesFloor) != 0) floor = time();
    if ((world_.touches[ball] & TouchesBall) != 0) other = time();
    return (time() - floor < touchSeconds ? TouchesFloor : 0) |
           (time() - other < touchSeconds ? TouchesBall : 0);
  }

  std::vector<Motion> motions() const override { return motions_; }
  const StubLog& stubs() const override { return world_.stubs; }

  void drawTowards(std::size_t index, const Vec3& target) override {
    Ball& ball = world_.balls.at(index);
    ball.velocity = strideTowards(ball.position, target) / dt();
  }

  Scene scene_;
  World world_;
  std::vector<Motion> motions_;
  std::vector<std::pair<double, double>> touchedAt_;  ///< when each last met the floor, and a ball
  bool limbIsStub_ = false;
};

}  // namespace
}  // namespace tumble::ragdoll

tumble::Service tumble::assignmentService() {
  return sceneService<ragdoll::RagdollRun, ragdoll::Scene>();
}
