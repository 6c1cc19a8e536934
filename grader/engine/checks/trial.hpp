// One run of one check: what it is given, and what it leaves behind.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/engine/checks/catalogue.hpp"
#include "grader/engine/checks/observer.hpp"
#include "grader/engine/checks/plot.hpp"
#include "grader/engine/checks/random.hpp"
#include "grader/engine/scenes/playback.hpp"
#include "grader/engine/worker/connection.hpp"

namespace tumble {

/// What a check of motion leaves for a person to look at. Its functions outlive the check, so they
/// hold copies of what they need.
struct Exhibit {
  std::function<std::unique_ptr<Playback>()> scene{};  ///< the last that the check ran, if any
  double time = 0;                                     ///< how far it ran
  std::function<std::vector<Figure>(double time)> ghost{};
  std::vector<Plot> plots{};
};

/// The first place in a scene's run at which a law of its physics breaks.
struct Breach {
  std::string what;   ///< names the hook and the law, as in "`collide` adds energy"
  std::string where;  ///< a sentence on the step and the body, or on what was measured
};
using Audit = std::function<std::optional<Breach>(Connection&)>;

struct Trial {
  Connection& connection;
  Random random;
  Observer* observer = nullptr;  ///< none while the check is marked

  std::string given{};                    ///< the inputs now in use, in the check's words
  std::size_t givens = 0;                 ///< how many times it has said so
  std::string situation{};                ///< the kind of case that they are, if the check has said
  std::map<std::string, double> terms{};  ///< numbers of theirs that it has named
  std::string lastCall{};  ///< and the last hook's inputs by name, if the check gives no words

  std::optional<std::string> failure{};  ///< the first, in words for the student
  bool skipped = false;                  ///< it was GTEST_SKIP
  bool holding = false;                  ///< a failure of EXPECT_* does not end the check yet

  std::string complaint{};           ///< of the last comparison that did not hold
  std::string cause{};               ///< of that, if a known mistake explains it
  double strain = 0;                 ///< the largest so far
  std::set<std::string> suspects{};  ///< every cause that was considered
  std::set<std::string> entangled{};
  Exhibit exhibit{};
  Audit audit{};  ///< of the last scene

  const std::string& inputs() const { return given.empty() ? lastCall : given; }

  /// The one that this thread is running, or null.
  static Trial*& running();
  /// The same. Throws std::logic_error if there is none, as while global variables are made.
  static Trial& current();
};

/// Thrown to leave a check once `Trial::failure` is set.
struct CheckEnded {};

/// Runs the test with its fixture, as far as its first failure, and leaves that in `trial`. What
/// the test throws is passed on, and one that asserts nothing throws std::logic_error. Threads may
/// run tests at once, the same one too.
void runTest(const testing::TestInfo& test, Trial& trial);

}  // namespace tumble
