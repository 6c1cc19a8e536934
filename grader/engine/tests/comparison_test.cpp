#include "grader/engine/checks/comparison.hpp"

#include <gtest/gtest.h>

#include "grader/engine/checks/random.hpp"

namespace tumble {
namespace {

TEST(Comparison, NanNeverPassesAndMatchesNoSuspect) {
  EXPECT_FALSE(near("x", NAN, 1, 1e9).passed());
  EXPECT_FALSE(atMost("x", NAN, 1).passed());
  EXPECT_FALSE(atLeast("x", NAN, 1).passed());
  EXPECT_EQ(near("x", NAN, 1, 0.1).suspect("a", NAN).suspectIfNan("b").cause(), "b");
}

TEST(Comparison, OnlyAFailureHasACauseAndTheFirstThatFitsWins) {
  EXPECT_EQ(near("x", 1, 1, 0.1).suspect("a", 1).cause(), "");
  EXPECT_EQ(near("x", 4, 1, 0.1).suspect("a", 2).suspect("b", 4).suspect("c", 4).cause(), "b");
}

TEST(Comparison, EvidenceHasEnoughDigitsToShowTheMiss) {
  EXPECT_EQ(exactly("x", 1.00001, 1).evidence(), "expected 1 ± 1e-06, got 1.00001");
  EXPECT_EQ(atMost("x", 2, 0.03).evidence(), "expected at most 0.03, got 2");
}

TEST(Random, DrawsDependOnTheSeedAndTheCheckAndStayInRange) {
  const auto first = [](std::uint64_t seed, const char* name) {
    return Random(seed, name).vector(1, 9);
  };
  EXPECT_EQ(first(1, "a"), first(1, "a"));
  EXPECT_NE(first(1, "a"), first(2, "a"));
  EXPECT_NE(first(1, "a"), first(1, "b"));
  Random random(3, "range");
  for (int draw = 0; draw < 1000; ++draw) {
    EXPECT_NEAR(random.between(0.12, 0.17), 0.145, 0.025 + 1e-12);
    const Vec3 normal = random.direction();
    EXPECT_NEAR(random.across(normal).dot(normal), 0, 1e-12);
  }
}

}  // namespace
}  // namespace tumble
