// One run of one check: what it is given, and what it leaves behind.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "grader/engine/checks/exhibit.hpp"
#include "grader/engine/checks/random.hpp"
#include "grader/engine/worker/connection.hpp"

namespace tumble {

struct Trial {
  Connection& connection;
  Random random;

  std::string given{};     ///< the inputs now in use, in the check's words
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

  const std::string& inputs() const { return given.empty() ? lastCall : given; }

  /// The one that this thread is running, or null.
  static Trial*& running();
  /// The same. Throws std::logic_error if there is none, as while global variables are made.
  static Trial& current();
};

/// Thrown to leave a check once `Trial::failure` is set.
struct CheckEnded {};

}  // namespace tumble
