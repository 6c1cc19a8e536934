#include "solver.hpp"

#include "interior_point.hpp"

namespace tumble::rigid {
namespace {

// A solve visits about this many constraints, within these bounds on the number of sweeps.
constexpr std::size_t visitsPerSolve = 10000;
constexpr std::size_t fewestSweeps = 2;
constexpr std::size_t mostSweeps = 24;

// As shares of the speeds at hand: the error at which sweeps stop, and what an island's far end may
// be left with. An island of length n magnifies an error about n² times.
constexpr double negligible = 5e-8;
constexpr double tolerable = 1e-3;

constexpr double tall = 6;  // bodies
constexpr int crowdPause = 60;

// In multiplications. They are counted, not timed, so that every run takes the same path.
constexpr double allowancePerStep = 3e7;
constexpr double mostSavings = 8e9;

// Sweeps need about height² × the ratio of masses to converge, and a factorisation costs width² a
// body. In a crowd it is kept for what sweeps would let fall: joints, and tall things that stand.
bool isWorthFactorising(const Island& island, bool crowded, bool resting) {
  const double hardness = std::pow(island.jointed ? 10 * island.length : island.height, 2) *
                          island.heaviest / island.lightest;
  const bool standsTall = resting && hardness >= tall * tall;
  if (crowded) return (island.jointed || standsTall) && island.squaredWidth <= 40 + hardness;
  // What stands needs it only now and then, so it may cost more.
  return island.squaredWidth <= 40 + (standsTall ? 30 : 1) * hardness;
}

}  // namespace

bool holdsStructure(const Movers& movers, std::vector<Constraint>& contacts, bool wasHeap) {
  Constraints all;
  all.reserve(contacts.size());
  for (Constraint& c : contacts) all.push_back(&c);
  const std::vector<Island> islands = findIslands(movers, all).all;
  return std::any_of(islands.begin(), islands.end(), [&](const Island& island) {
    const double hardness = island.height * island.height * island.heaviest / island.lightest;
    const double least = wasHeap ? 2 * tall : tall / 2;  // a heap throws up short columns by chance
    return island.speed < 2 * fastestPace && hardness >= least * least &&
           isWorthFactorising(island, wasHeap || movers.all.size() > crowd, true);
  });
}

void Solver::solve(Movers& movers, const Constraints& constraints) {
  if (constraints.empty()) return;
  const std::size_t sweeps =
      std::clamp(visitsPerSolve / constraints.size(), fewestSweeps, mostSweeps);
  // A few hard contacts must not cost everyone their sweeps, so each takes only the restless
  // bodies'.
  const double goal = negligible * movers.pace;
  unsettled_ = constraints;
  for (std::size_t done = 0; done < sweeps; ++done) {
    if (sweep(movers, unsettled_, goal, restless_) <= goal) return;
    unsettled_.clear();
    std::copy_if(constraints.begin(), constraints.end(), std::back_inserter(unsettled_),
                 [&](const Constraint* c) { return restless_[c->a] + restless_[c->b] > 0; });
  }
  if (--pause_ >= 0) return;

  const bool crowded = movers.all.size() > crowd;
  pause_ = crowded ? crowdPause : 0;
  const Islands islands = findIslands(movers, constraints);
  for (const Island& island : islands.all) {
    const bool resting = island.speed < 2 * movers.pace;
    if (!isWorthFactorising(island, crowded, resting)) continue;
    // What falls must leave something over for what stands. Joints cannot do without.
    const double cost = island.jointed && !crowded ? 0 : newtonStepCost(island);
    if (cost > 0 && spent_ + mostNewtonSteps * cost > mostSavings / (resting ? 1 : 2)) continue;
    pause_ = 0;
    const double tolerance =
        tolerable * std::max(movers.pace, island.speed) / (50 + island.length * island.length);
    if (worstError(movers, island.constraints) <= tolerance) continue;
    spent_ += cost * InteriorPoint(movers, island, islands.places).solve(tolerance);
  }
}

void Solver::earn() {
  spent_ = std::max(0.0, spent_ - allowancePerStep);
}

}  // namespace tumble::rigid
