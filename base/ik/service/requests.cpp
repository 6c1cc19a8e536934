// Runs this assignment's scenes, in a solution's process.
#include <stdexcept>

#include "base/ik/hooks.hpp"
#include "base/ik/scene/scene.hpp"
#include "base/link/scene_run.hpp"

namespace tumble::ik {
namespace {

class RigRun : public SceneRun {
 public:
  explicit RigRun(const Scene& scene)
      : SceneRun(scene.staging.dt), scene_(scene), motions_(scene.firstBone(scene.rigs.size())) {
    for (const Rig& rig : scene.rigs) chains_.push_back(rig.chain);
    pose(0);
  }

 private:
  void step() override { pose(time() + dt()); }

  /// Each chain is posed after the one that it is attached to. Tracking takes time, so it starts
  /// later.
  void pose(double now) {
    std::size_t place = 0;
    for (const Target& target : scene_.targets) record(place++, target.at(now), 0, now);
    for (std::size_t i = 0; i < chains_.size(); ++i) {
      const Rig& rig = scene_.rigs[i];
      Chain& chain = chains_[i];
      if (rig.attached) stubs_.attempt([&] { attach(chains_[rig.parent], chain); });
      if (now > 0 || rig.solver != Solver::Track) stubs_.attempt([&] { solve(rig, chain, now); });

      std::vector<Vec2> joints(rig.chain.bones.size() + 1, chain.root);
      stubs_.attempt([&] { joints = jointPositions(chain); });
      if (joints.size() != rig.chain.bones.size() + 1) {
        throw std::length_error("jointPositions must give one point more than there are bones");
      }
      for (std::size_t k = 1; k < joints.size(); ++k) {
        record(place++, (joints[k - 1] + joints[k]) / 2, angleOf(joints[k] - joints[k - 1]), now);
      }
    }
  }

  void solve(const Rig& rig, Chain& chain, double now) const {
    if (rig.solver == Solver::None) {
      for (std::size_t k = 0; k < rig.swings.size(); ++k) {
        chain.bones.at(k).angle =
            rig.chain.bones[k].angle + rig.swings[k] * std::sin(2 * pi * now / rig.period);
      }
      return;
    }
    if (rig.fromRest) chain.bones = rig.chain.bones;
    const Vec2 target = motions_[rig.target].position.head<2>();
    if (rig.solver == Solver::TwoLink) solveTwoLink(chain, target);
    if (rig.solver == Solver::Limited) solveLimited(chain, target);
    if (rig.solver == Solver::Track) track(chain, target, rig.turnRate * dt());
    if (rig.solver == Solver::Ccd) solveCcd(chain, target, rig.descent);
  }

  void record(std::size_t place, const Vec2& centre, double heading, double now) {
    const Motion old = motions_[place];
    Motion& motion = motions_[place];
    motion = {place, inSpace(centre), Quat(Eigen::AngleAxisd(heading, Vec3::UnitZ()))};
    if (now == 0) return;
    const Vec3 turned = old.rotation.conjugate() * inSpace(unitAt(heading));
    motion.velocity = (motion.position - old.position) / dt();
    motion.angularVelocity.z() = angleOf(turned.head<2>()) / dt();
  }

  std::vector<Motion> motions() const override { return motions_; }
  const StubLog& stubs() const override { return stubs_; }

  /// A target that has been dragged leaves its path, and stays where it is put.
  void drawTowards(std::size_t index, const Vec3& target) override {
    scene_.targets.at(index) = {{Vec3(0, target.x(), target.y())}};
  }

  Scene scene_;
  std::vector<Chain> chains_;
  std::vector<Motion> motions_;
  StubLog stubs_;
};

}  // namespace
}  // namespace tumble::ik

tumble::Service tumble::assignmentService() {
  return sceneService<ik::RigRun, ik::Scene>();
}
