#include "grader/rigid-bodies/checks/audit.hpp"

#include "grader/rigid-bodies/checks/joint_fixture.hpp"

namespace tumble::rigid {
namespace {

/// A law that a hook breaks at all is broken early, and later steps build on the error.
constexpr std::size_t mostStepsAudited = 80;

/// The bodies, by id, around one phase.
struct PhaseRun {
  const Scene& scene;
  Phase phase;
  Bodies before;
  Bodies after;

  Vec3 impulseOn(BodyId id) const {
    return before[id].mass * (after[id].velocity - before[id].velocity);
  }
  bool givesImpulses() const {
    return phase == Phase::Collisions || phase == Phase::Shocks || phase == Phase::JointVelocities;
  }
};

/// What a hook does wrong, and to which body.
struct Offence {
  std::string what;
  BodyId body = 0;
};

const char* hookOf(Phase phase) {
  constexpr const char* hooks[]{"collide",        "velocityUpdate",
                                "propagateShock", "solveJointVelocities",
                                "positionUpdate", "projectJointPositions"};
  return hooks[static_cast<int>(phase)];
}

std::optional<Offence> spoilsABody(const PhaseRun& run) {
  for (BodyId id = 0; id < run.before.size(); ++id) {
    const RigidBody& was = run.before[id];
    const RigidBody& is = run.after[id];
    const double change =
        (is.velocity - was.velocity).norm() + (is.angularVelocity - was.angularVelocity).norm() +
        (is.position - was.position).norm() + (is.rotation.coeffs() - was.rotation.coeffs()).norm();
    if (std::isnan(change)) return Offence{"gives NaN", id};
    if (was.fixed && change > roundingOf(10))
      return Offence{"moves a fixed body, or gives it a velocity", id};
    if (was.fixed != is.fixed) return Offence{"leaves a body's `fixed` changed", id};
  }
  return {};
}

/// Both bodies of a contact that closes get an impulse.
std::optional<Offence> skipsOneSide(const PhaseRun& run, const Contacts& contacts) {
  std::array<int, 2> pushed{};
  std::array<BodyId, 2> left{};
  for (const Contact& contact : contacts) {
    if (std::max(contact.a, contact.b) >= run.before.size()) return {};
    if (run.before[contact.a].fixed || run.before[contact.b].fixed) continue;
    const std::array sides{contact.a, contact.b};
    for (const std::size_t side : {0U, 1U}) {
      if (!run.impulseOn(sides[side]).isZero(0))
        ++pushed[side];
      else if (!run.impulseOn(sides[1 - side]).isZero(0))
        left[side] = sides[side];
    }
  }
  for (const std::size_t side : {0U, 1U}) {
    if (pushed[side] == 0 && left[side] != 0)
      return Offence{
          fmt::format("changes the body `{}` of a contact, but leaves its `{}` as it came",
                      "ba"[side], "ab"[side]),
          left[side]};
  }
  return {};
}

/// Impulses come in opposite pairs, and contacts add no energy.
std::optional<Offence> breaksConservation(const PhaseRun& run) {
  Vec3 total = Vec3::Zero();
  double sum = 0;
  double energy = 0;
  double gain = 0;
  BodyId hardest = 1;
  bool isSupported = std::ranges::any_of(
      run.scene.joints, [](const Joint& joint) { return joint.a == 0 || joint.b == 0; });
  for (BodyId id = 1; id < run.before.size(); ++id) {
    isSupported |= run.before[id].fixed;
    if (run.before[id].fixed) continue;
    total += run.impulseOn(id);
    sum += run.impulseOn(id).norm();
    energy += energyOf(run.before[id], weightless);
    gain += energyOf(run.after[id], weightless) - energyOf(run.before[id], weightless);
    if (run.impulseOn(id).norm() > run.impulseOn(hardest).norm()) hardest = id;
  }
  if (!isSupported && total.norm() > 0.02 * sum + negligible)
    return Offence{"changes the total momentum: two bodies do not get opposite impulses", hardest};
  // A push out of an overlap adds a little.
  if (run.phase != Phase::JointVelocities && gain > 0.1 * energy + 0.1)
    return Offence{"adds kinetic energy", hardest};
  return {};
}

/// A body with one joint gets its impulse at the anchor, and so the spin that goes with that.
std::optional<Offence> missesAnAnchor(const PhaseRun& run) {
  for (BodyId id = 1; id < run.before.size(); ++id) {
    const auto holds = [&](const Joint& joint) { return joint.a == id || joint.b == id; };
    const RigidBody& body = run.before[id];
    if (body.fixed || std::ranges::count_if(run.scene.joints, holds) != 1) continue;
    const Joint& joint = *std::ranges::find_if(run.scene.joints, holds);
    const Vec3 arm = body.rotation * (joint.a == id ? joint.anchorA : joint.anchorB);
    const Vec3 right = arm.cross(run.impulseOn(id));
    const Vec3 got = tensorOf(body) * (run.after[id].angularVelocity - body.angularVelocity);
    // It may act anywhere in the gap.
    if ((got - right).norm() <= 0.1 * right.norm() + allowedGap * run.impulseOn(id).norm() + 1e-5)
      continue;
    if (got.norm() < 0.02 * right.norm())
      return Offence{"gives its impulses at the centres: they do not spin the bodies", id};
    if ((got + right).norm() < 0.1 * right.norm())
      return Offence{"spins a body the opposite way to what its impulse at the anchor would", id};
    return Offence{
        "spins a body otherwise than its impulse would at that body's anchor, in world space", id};
  }
  return {};
}

std::optional<Offence> leavesClosing(const PhaseRun& run, const Contacts& contacts) {
  for (const Contact& contact : contacts) {
    if (std::max(contact.a, contact.b) >= run.before.size() || contact.depth < countedOverlap)
      continue;
    const auto closingIn = [&](const Bodies& bodies) {
      return (velocityAt(bodies[contact.b], contact.point) -
              velocityAt(bodies[contact.a], contact.point))
          .dot(contact.normal);
    };
    const double left = closingIn(run.after);
    if (left < 0.05 || left < 0.25 * closingIn(run.before)) continue;
    const bool isUntouched = std::abs(left - closingIn(run.before)) < roundingOf(10);
    return Offence{isUntouched ? "gives no impulse at a contact that is closing"
                               : "returns while a contact is still closing",
                   contact.a};
  }
  return {};
}

/// Fits rate afterwards = α · rate before − β · gap / dt to what the joint hooks do over many
/// steps.
class JointRecord {
 public:
  void add(const PhaseRun& run) {
    for (const Joint& joint : run.scene.joints) {
      const auto gapIn = [&](const Bodies& all) {
        return gapOf({all[joint.a], all[joint.b]}, joint);
      };
      const auto rateIn = [&](const Bodies& all) -> Vec3 {
        const RigidBody& a = all[joint.a];
        const RigidBody& b = all[joint.b];
        return velocityAt(a, placeOf(a, joint.anchorA)) - velocityAt(b, placeOf(b, joint.anchorB));
      };
      widest_ = std::max(widest_, gapIn(run.before).norm());
      const bool changesRate = (rateIn(run.after) - rateIn(run.before)).norm() > 1e-6;
      if (run.phase == Phase::JointPositions) {
        gapsBefore_ += gapIn(run.before).norm();
        gapsAfter_ += gapIn(run.after).norm();
        continue;
      }
      solves_ |= changesRate;
      Eigen::Matrix3d terms;
      terms << rateIn(run.before), -gapIn(run.before) / run.scene.staging.dt, rateIn(run.after);
      products_ += terms.transpose() * terms;
    }
  }

  bool hasOpened() const { return widest_ > allowedGap; }

  std::optional<Breach> breach() const {
    const bool projects = std::abs(gapsAfter_ - gapsBefore_) > 1e-3 * gapsBefore_;
    if (projects && gapsAfter_ > gapsBefore_)
      return Breach{"`projectJointPositions` widens the gaps that it should close",
                    "That shows in the first steps"};
    if (!solves_) {
      if (projects || !hasOpened()) return {};
      return Breach{
          "In this scene, neither `solveJointVelocities` nor `projectJointPositions` changes how "
          "the anchors move",
          "That holds until a joint has opened"};
    }
    const Eigen::Vector2d fit =
        products_.topLeftCorner<2, 2>().inverse() * products_.topRightCorner<2, 1>();
    const double unexplained = products_(2, 2) - fit.dot(products_.topRightCorner<2, 1>());
    const double beta = fit[1];
    const std::string hook = "`solveJointVelocities` ";
    if (std::abs(fit[0]) > 0.05 || unexplained > 0.01 * products_(0, 0)) {
      const bool worsens = products_(2, 2) > products_(0, 0);
      return Breach{hook + (worsens ? "makes the anchors part faster than before"
                                    : "does not stop the anchors from parting"),
                    fmt::format("They part at {:.2g} times their speed before the call",
                                std::sqrt(products_(2, 2) / products_(0, 0)))};
    }
    const std::string measured =
        fmt::format("It acts as if β were {:.2g}", std::abs(beta) < 1e-3 ? 0 : beta);
    if (beta < -1e-3)
      return Breach{hook + "feeds the gap back with the wrong sign, and so widens it", measured};
    if (beta > 1.5)
      return Breach{hook + "feeds back far too much of the gap, and so overshoots", measured};
    if (beta < 0.02 && !projects)
      return Breach{
          hook + "stops the anchors from parting, but closes next to none of the gap in a step",
          measured};
    return {};
  }

 private:
  Eigen::Matrix3d products_ = Eigen::Matrix3d::Zero();
  double gapsBefore_ = 0;
  double gapsAfter_ = 0;
  double widest_ = 0;
  bool solves_ = false;
};

std::vector<Phase> phasesOf(const Scene& scene) {
  std::vector<Phase> phases{Phase::Collisions,      Phase::Velocities, Phase::Shocks,
                            Phase::JointVelocities, Phase::Positions,  Phase::JointPositions};
  if (!scene.uses.spheres) std::erase(phases, Phase::Collisions);
  if (!scene.uses.stacking) std::erase(phases, Phase::Shocks);
  if (scene.joints.empty())
    std::erase_if(phases, [](Phase phase) {
      return phase == Phase::JointVelocities || phase == Phase::JointPositions;
    });
  return phases;
}

/// Whether the solution's own `step` comes to the same velocities as the phases have.
bool stepsAlike(Hooks& solution, const Scene& scene, std::size_t steps,
                const Bodies& byPhases) try {
  solution.load(scene);
  return std::ranges::all_of(solution.advance(steps).motions, [&](const Motion& motion) {
    return motion.index + 1 < byPhases.size() &&
           motion.velocity.isApprox(byPhases[motion.index + 1].velocity, 1e-9);
  });
} catch (const SolutionFault& fault) {
  return fault.kind == SolutionFault::Kind::NotANumber;
}

}  // namespace

Audit auditOf(Scene scene, std::size_t steps) {
  scene.listCast();
  return [=](Connection& connection) -> std::optional<Breach> {
    Hooks solution(connection);
    solution.load(scene);
    Bodies bodies = solution.bodies();
    if (bodies.size() != scene.bodies.size() + 1) return {};
    JointRecord joints;
    std::optional<Breach> breach;
    std::size_t step = 0;
    while (!breach && !joints.hasOpened() && step++ < std::min(steps, mostStepsAudited)) {
      for (const Phase phase : phasesOf(scene)) {
        const bool isOfContacts = phase == Phase::Collisions || phase == Phase::Shocks;
        const Contacts contacts = isOfContacts ? solution.findContacts() : Contacts();
        const PhaseRun run{scene, phase, bodies, solution.runPhase(phase, scene.staging.dt)};
        if (run.after.size() != bodies.size()) return {};
        bodies = run.after;
        std::optional<Offence> offence = spoilsABody(run);
        if (!offence && phase == Phase::Collisions) offence = skipsOneSide(run, contacts);
        if (!offence && run.givesImpulses()) offence = breaksConservation(run);
        if (!offence)
          offence =
              phase == Phase::JointVelocities ? missesAnAnchor(run) : leavesClosing(run, contacts);
        if (phase == Phase::JointVelocities || phase == Phase::JointPositions) joints.add(run);
        if (!offence || breach) continue;
        breach = {fmt::format("`{}` {}", hookOf(phase), offence->what),
                  fmt::format("In a scene like this one, that is plain in step {}, at body {}",
                              step, offence->body)};
      }
    }
    if (!breach && !scene.joints.empty()) breach = joints.breach();
    const std::size_t taken = std::min({step, steps, mostStepsAudited});
    return breach && stepsAlike(solution, scene, taken, bodies) ? breach : std::nullopt;
  };
}

}  // namespace tumble::rigid
