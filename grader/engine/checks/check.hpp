// A check is a GoogleTest test. This fixture gives it seeded inputs, words for its failures and
// plots.
#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "grader/engine/checks/catalogue.hpp"
#include "grader/engine/checks/tolerance.hpp"
#include "grader/engine/checks/trial.hpp"

namespace tumble {

/// The first assertion that fails ends the check, from however deep in its helpers.
class Check : public ::testing::Test {
 public:
  explicit Check(Trial& trial = Trial::current()) : random(trial.random), trial_(trial) {}

 protected:
  /// Says what the next calls are made on. Any failure, a crash too, starts with these words.
  template <class... Arguments>
  void given(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    trial_.given = fmt::format(format, std::forward<Arguments>(arguments)...);
    ++trial_.givens;
  }

  // The next four serve findings. They demand nothing, and change no mark.

  /// Names the kind of case that the next comparisons are about, as in "the ends are too far
  /// apart". A finding can then say in which cases the code is right.
  void inCase(std::string situation) { trial_.situation = std::move(situation); }

  /// Names a quantity on the way to the one that is demanded next, so that a finding can say which
  /// is the first to be wrong. It must hold for every right solution.
  void note(const Comparison& comparison);

  /// Names a number that a mistake may bring into the next comparisons, and that is no input of the
  /// hook. A finding can then say "is the right value times the relative speed".
  void noteTerm(const std::string& words, double value) { trial_.terms[words] = value; }

  /// Notes the value from `from` to `to` at which `acts` changes its answer, if it does. `acts` may
  /// call the solution, but is run only when a failure is looked into.
  void noteEdge(const std::string& quantity, const std::function<bool(double)>& acts, double from,
                double to, double expected, double tolerance);

  /// In this solution, what is being checked is done by the code of another task. If that task
  /// fails too, this check counts as blocked by it.
  void entangledWith(const std::string& task) { trial_.entangled.insert(task); }

  /// Says which scene the next calls run, so that `tumble view --check` can open it. It starts the
  /// plots and the ghost afresh, and gives the check the rubric's `motion_cpu_seconds`.
  void staged(std::function<std::unique_ptr<Playback>()> scene);

  /// Says how to go through the next scene phase by phase, should the check fail in it. `audit`
  /// outlives the check, so it holds copies of what it needs.
  void auditedBy(Audit audit) { trial_.audit = std::move(audit); }

  /// Says how far that scene has run.
  void reached(double time) {
    if (!trial_.failure) trial_.exhibit.time = time;
  }

  /// Calls `run`, and holds back its first failure of EXPECT_* until it returns, so that the plots
  /// go on past that moment. The verdict is the same as without it.
  void holdingFailure(const std::function<void()>& run);

  /// The right motion of that scene, where a closed form gives it.
  void ghost(std::function<std::vector<Figure>(double time)> figures) {
    trial_.exhibit.ghost = std::move(figures);
  }

  /// Adds a point to the report's plot of a quantity. It demands nothing. What is allowed is from
  /// `expected - tolerance` to `expected + tolerance`; with no tolerance, no band is drawn.
  void plot(const std::string& quantity, double time, double actual, double expected,
            double tolerance = 0);

  Random& random;

 private:
  Trial& trial_;
};

/// Registers a test of this type under a check's id. Use TUMBLE_CHECK.
template <class Test>
bool registerCheck(const std::string& id, bool isMotion, const char* file, int line) noexcept {
  const auto make = [=]() -> ::testing::Test* {
    if (isMotion) Trial::current().connection.allowLongRun();
    if constexpr (std::is_default_constructible_v<Test>)
      return new Test;
    else
      return new Test(Trial::current());
  };
  const std::size_t dot = id.rfind('.');
  return ::testing::RegisterTest(id.substr(0, dot).c_str(), id.substr(dot + 1).c_str(), nullptr,
                                 nullptr, file, line, make);
}

}  // namespace tumble

// Other spellings of EXPECT_TRUE and TEST_F, on which an assignment may define CHECK(id) and
// MOTION_CHECK(id).
#define REQUIRE(comparison) EXPECT_TRUE(comparison)
#define TUMBLE_CHECK(Fixture, id, isMotion) \
  TUMBLE_CHECK_NUMBERED(Fixture, id, isMotion, __COUNTER__)
#define TUMBLE_CHECK_NUMBERED(Fixture, id, isMotion, n) TUMBLE_CHECK_NAMED(Fixture, id, isMotion, n)
// NOLINTBEGIN(bugprone-macro-parentheses): `Fixture` is a type
#define TUMBLE_CHECK_NAMED(Fixture, id, isMotion, n)                                              \
  struct Check##n : Fixture {                                                                     \
    using Fixture::Fixture;                                                                       \
    void TestBody() override;                                                                     \
  };                                                                                              \
  const bool registered##n = ::tumble::registerCheck<Check##n>(id, isMotion, __FILE__, __LINE__); \
  void Check##n::TestBody()
// NOLINTEND(bugprone-macro-parentheses)
