// A check is a few GoogleTest assertions on a fixture that is linked to one solution.
#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <optional>
#include <set>
#include <string>

#include "grader/engine/checks/catalogue.hpp"
#include "grader/engine/checks/comparison.hpp"
#include "grader/engine/checks/exhibit.hpp"
#include "grader/engine/checks/random.hpp"
#include "grader/engine/checks/tolerance.hpp"
#include "grader/engine/worker/connection.hpp"

namespace tumble {

/// One run of one check: what it is given, and what it leaves behind besides its assertions.
struct Trial {
  Connection& connection;
  Random random;

  std::string given{};               ///< the inputs now in use, in words
  std::string cause{};               ///< of the failure, if a known mistake explains it
  double strain = 0;                 ///< the largest so far
  std::set<std::string> suspects{};  ///< every cause that was considered
  std::set<std::string> entangled{};
  Exhibit exhibit{};
};

class Check {
 public:
  explicit Check(Trial& trial) : random(trial.random), trial_(trial) {}

 protected:
  /// Says what the next calls are made on. Any failure, a crash too, starts with these words.
  template <class... Arguments>
  void given(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    trial_.given = fmt::format(format, std::forward<Arguments>(arguments)...);
  }

  /// In this solution, what is being checked is done by the code of another task. If that task
  /// fails too, this check counts as blocked by it.
  void entangledWith(const std::string& task) { trial_.entangled.insert(task); }

  /// Says which scene the next calls run, so that `tumble view --check` can open it. It starts the
  /// plots and the ghost afresh.
  void staged(std::function<std::unique_ptr<Playback>()> scene);

  /// Says how far that scene has run.
  void reached(double time) {
    if (!heldFailure_) trial_.exhibit.time = time;
  }

  /// Calls `run`, and holds back its first failure until it returns, so that the plots go on past
  /// that moment. The verdict is the same as without it.
  void holdingFailure(const std::function<void()>& run);

  /// The right motion of that scene, where a closed form gives it.
  void ghost(std::function<std::vector<Figure>(double time)> figures);

  /// Adds a point to the report's plot of a quantity. It demands nothing. What is allowed is from
  /// `expected - tolerance` to `expected + tolerance`; with no tolerance, no band is drawn.
  void plot(const std::string& quantity, double time, double actual, double expected,
            double tolerance = 0);

  ::testing::AssertionResult judge(const char* expression, const Comparison& comparison);

  Random& random;

 private:
  Trial& trial_;
  bool holding_ = false;
  std::optional<std::string> heldFailure_;
};

/// How many assertions this thread has made.
std::size_t& assertionCount();

}  // namespace tumble

// GoogleTest reports only the assertions that fail. Each starts with this macro, so here they are
// all counted, and a check that asserts nothing can be told from one that passes.
#undef GTEST_AMBIGUOUS_ELSE_BLOCKER_
#define GTEST_AMBIGUOUS_ELSE_BLOCKER_   \
  switch (++::tumble::assertionCount()) \
  case 0:                               \
  default:

/// Demands a Comparison. The first that fails ends the check, from however deep in its helpers.
#define REQUIRE(comparison) EXPECT_PRED_FORMAT1(judge, comparison)

/// Defines and registers a check; its body follows. A check of motion gets more CPU time.
#define TUMBLE_CHECK(Fixture, id, isMotion) \
  TUMBLE_CHECK_NUMBERED(Fixture, id, isMotion, __COUNTER__)
#define TUMBLE_CHECK_NUMBERED(Fixture, id, isMotion, n) TUMBLE_CHECK_NAMED(Fixture, id, isMotion, n)
// NOLINTBEGIN(bugprone-macro-parentheses): `Fixture` is a type
#define TUMBLE_CHECK_NAMED(Fixture, id, isMotion, n)                                               \
  struct Check##n : Fixture {                                                                      \
    using Fixture::Fixture;                                                                        \
    void run();                                                                                    \
  };                                                                                               \
  const bool registered##n = ::tumble::registerCheck(Fixture::assignment, id, isMotion,            \
                                                     [](Trial& trial) { Check##n(trial).run(); }); \
  void Check##n::run()
// NOLINTEND(bugprone-macro-parentheses)
