// A step is cut into substeps, which end at impacts and are short enough for the joints. Each is
// velocity Verlet with constraints (Andersen's RATTLE), and is exact in free fall:
//
//   half a kick, impulses that keep the coming drift legal, the drift,
//   half a kick, impulses that stop what has arrived
//
// A loose heap takes a quicker way, in heap.hpp.
#include "heap.hpp"
#include "impacts.hpp"
#include "relief.hpp"

namespace tumble::rigid {
namespace {

// A step may handle about this many bodies and pairs, so a crowd takes it in one piece.
constexpr double substepBudget = 4000;
constexpr double mostSubsteps = 256;
// Too long a substep would not just blur a joint's motion but blow it up, so joints may take more.
constexpr double jointPrivilege = 16;
constexpr int mostAims = 8;
constexpr double largestStray = 0.03;  // of a body's size, in a substep
constexpr double strayInCrowd = 0.4;
// A gap of this share of the slop is shut, so that rounding does not decide which corner bears.
constexpr double shut = 1e-3;

// A heap has at least this many bodies, and each is near this many others unless it is a crowd.
constexpr std::size_t smallestHeap = 80;
constexpr double leastCrowding = 3;
constexpr double mostHaste = 8;  // likewise; what is faster gets substeps that end at its impacts
constexpr int stepsPerReview = 20;

// All that lasts from one step to the next.
struct Memory {
  Movers movers;
  ContactSet contacts;
  JointSet joints;
  Solver solver;
  Constraints solved;
  Heap heap;
  bool isHeap = false;
  int stepsToReview = 0;
};

class Step {
 public:
  Step(World& world, double dt) : world_(world), dt_(dt) {}

  void take() {
    solver_.earn();
    review();
    if (memory_.isHeap) return takeAsHeap();
    for (double left = dt_; left > 0; ++taken_) {
      bounce(left);
      const double h = launch(nextSubstep(left));
      drift(h);
      kick(h / 2);
      survey();
      holdVelocities(h);
      left -= h;
    }
  }

  // A bounce may send a body towards something new, so the survey is checked after each.
  void bounce(double left) {
    for (double rounds = 3 + substeps(); rounds > 0; --rounds) {
      if (contacts_.isStale(world_, dt_, 1 / substeps())) survey();
      movers_.readVelocities(world_.bodies);
      if (!impacts_.bounce(std::min(left, shortest()), joints_, solver_)) return;
      movers_.writeVelocities(world_.bodies);
    }
    if (contacts_.isStale(world_, dt_, 1 / substeps())) survey();
  }

  // Bounces are left for the start of the next substep.
  void holdVelocities(double h) {
    movers_.readVelocities(world_.bodies);
    solved_.clear();
    for (std::size_t i = 0; i < contacts_.points.size(); ++i) {
      ContactPoint& point = contacts_.points[i];
      const bool touching = point.pressed || point.gap <= slopFor(point.size);
      point.pressed = touching && !impacts_.isBouncing(i);
    }
    for (std::size_t i = 0; i < contacts_.points.size(); ++i) {
      Constraint& c = contacts_.constraints[i];
      c.impulse = c.target = Vec3::Zero();
      if (!contacts_.points[i].pressed) continue;
      movers_.setImpulse(c, h / 2 * contacts_.points[i].force);
      solved_.push_back(&c);
    }
    joints_.enlist(movers_, h, h + dt_, solved_);  // so a stretched joint does not ring
    solve(solved_);
    rememberForces(h);
  }

 private:
  // Joints and tall structures need the exact solver, and so does all that shares a world with
  // them.
  void review() {
    const bool wasHeap = memory_.isHeap;
    const bool mayBe = world_.bodies.size() >= smallestHeap && world_.joints.empty();
    if (mayBe && contacts_.isStale(world_, dt_, 1)) survey();
    const bool isDense = world_.bodies.size() > crowd ||
                         (contacts_.crowding() >= (wasHeap ? 0.5 : 1) * leastCrowding &&
                          contacts_.haste() < mostHaste);
    if (!mayBe || !isDense) {
      memory_.isHeap = false;
      memory_.stepsToReview = 0;
    } else if (--memory_.stepsToReview < 0) {
      memory_.stepsToReview = stepsPerReview;
      movers_.readVelocities(world_.bodies);
      memory_.isHeap = !holdsStructure(movers_, contacts_.constraints, wasHeap);
    }
    if (wasHeap && !memory_.isHeap) survey();
  }

  // A mesh has no inside, so a body that is knocked towards one must not miss it.
  void takeAsHeap() {
    Heap& heap = memory_.heap;
    bounce(dt_);
    movers_.readVelocities(world_.bodies);
    heap.solve(world_, movers_, contacts_, dt_);
    if (contacts_.hasMesh()) {
      heap.showMeanVelocities(world_, dt_);
      const bool hasStrayed = contacts_.isStale(world_, dt_, strayInCrowd);
      if (hasStrayed) survey();
      movers_.writeVelocities(world_.bodies);
      if (hasStrayed) heap.solve(world_, movers_, contacts_, dt_);
    }
    heap.carryOut(world_, contacts_, dt_);
    contacts_.applyBackstop(world_);
  }

  // How many the world can afford.
  double substeps() const {
    if (memory_.isHeap) return 1;
    return std::clamp(std::floor(substepBudget / (1 + contacts_.workload())), 1.0, mostSubsteps);
  }

  // The first few may be very short, and the bound grows so that the step ends within its budget.
  double shortest() const { return dt_ * (2 * taken_ + 1) / std::pow(substeps(), 2); }
  double shortestForJoints() const {
    return dt_ / std::min(mostSubsteps, jointPrivilege * substeps());
  }

  double nextSubstep(double left) const {
    const double forJoints = std::max(joints_.longestSubstep(world_, movers_), shortestForJoints());
    double h = left / std::max(1.0, std::ceil(left / forJoints));
    if (shortest() < h) h = std::min(h, std::max(impacts_.quietTime(), shortest()));
    return left - h < 1e-6 * dt_ ? left : h;
  }

  // Finds the velocities for a drift of `h`. If they call for a shorter one, or take a body where
  // the survey did not look, it starts again.
  double launch(double h) {
    // A mesh has no inside, so even a crowd cannot afford to miss one.
    bool looked = substeps() == 1 && !contacts_.hasMesh();
    const double stray = substeps() > 1 ? largestStray * dt_ / h : strayInCrowd;
    const bool mayRetry = !looked || !joints_.constraints.empty();
    const std::vector<Mover> before = mayRetry ? movers_.all : std::vector<Mover>();
    while (true) {
      kick(h / 2);
      holdPositions(h);
      if (h >= 2 * shortestForJoints() && h > 2 * joints_.longestSubstep(world_, movers_, h)) {
        h /= 2;
      } else if (!looked && contacts_.isStale(world_, dt_, stray)) {
        looked = true;
        survey();
        h = nextSubstep(h);
      } else {
        break;
      }
      movers_.all = before;
      movers_.writeVelocities(world_.bodies);
    }
    rememberForces(h);
    joints_.rememberForces(h);
    return h;
  }

  void survey() {
    movers_.weigh(world_.bodies);
    contacts_.survey(world_, movers_, dt_);
    if (!memory_.isHeap) {
      for (Constraint& c : contacts_.constraints) movers_.findMasses(c);
    }
    joints_.survey(world_, movers_, dt_);
    solved_.reserve(contacts_.constraints.size() + joints_.constraints.size());
  }

  void kick(double time) {
    for (const Load& load : world_.loads) {
      if (world_.bodies[load.body].fixed) continue;
      world_.bodies[load.body].force += load.force;
      world_.bodies[load.body].torque += load.torque;
    }
    for (RigidBody& body : world_.bodies) {
      if (!body.fixed) velocityUpdate(body, world_.gravity, time);
    }
  }

  void solve(const Constraints& constraints) {
    if (constraints.empty()) return;
    solver_.solve(movers_, constraints);
    movers_.writeVelocities(world_.bodies);
  }

  // What a solve has added is spread over a whole step, lest a short substep make a blow of it.
  void rememberForces(double h) {
    for (std::size_t i = 0; i < contacts_.points.size(); ++i) {
      ContactPoint& point = contacts_.points[i];
      const Vec3& impulse = contacts_.constraints[i].impulse;
      point.pressed = !impulse.isZero(0);
      if (point.pressed && point.gap <= slopFor(point.size)) contacts_.report(world_, i);
      point.force =
          point.pressed ? Vec3((1 - h / dt_) * point.force + 2 / dt_ * impulse) : Vec3::Zero();
    }
  }

  // A contact may close its gap in the drift, and no more.
  void holdPositions(double h) {
    movers_.readVelocities(world_.bodies);
    solved_.clear();
    for (std::size_t i = 0; i < contacts_.points.size(); ++i) {
      const ContactPoint& point = contacts_.points[i];
      Constraint& c = contacts_.constraints[i];
      c.impulse.setZero();
      c.target = -std::max(point.gap - shut * slopFor(point.size), 0.0) / h * c.normal;
      if (point.pressed) movers_.setImpulse(c, h / 2 * point.force);
      solved_.push_back(&c);
    }
    joints_.enlist(movers_, h, h, solved_);
    if (!joints_.constraints.empty()) movers_.writeVelocities(world_.bodies);
    joints_.aim(world_, movers_, h);
    solve(solved_);
    // If friction has jammed against the joints, they have the last word.
    const Constraints joints(solved_.begin() + std::ssize(contacts_.points), solved_.end());
    for (int aims = 1; aims < mostAims && joints_.aim(world_, movers_, h); ++aims) {
      solve(aims < mostAims / 2 ? solved_ : joints);
    }
  }

  void drift(double h) {
    for (RigidBody& body : world_.bodies) {
      if (!body.fixed) positionUpdate(body, h);
    }
    relieveOverlaps(world_, movers_, contacts_, solved_, solver_, h, h / dt_);
    contacts_.applyBackstop(world_);
  }

  World& world_;
  double dt_;
  Memory& memory_ = world_.stash.get<Memory>();
  Movers& movers_ = memory_.movers;
  ContactSet& contacts_ = memory_.contacts;
  JointSet& joints_ = memory_.joints;
  Solver& solver_ = memory_.solver;
  Constraints& solved_ = memory_.solved;
  Impacts impacts_{world_, movers_, contacts_, dt_};
  double taken_ = 0;  // substeps
};

}  // namespace

void step(World& world, double dt) {
  Step(world, dt).take();
}

void collide(World& world, double dt) {
  Step now(world, dt);
  now.bounce(0);
  now.holdVelocities(0);
}

}  // namespace tumble::rigid
