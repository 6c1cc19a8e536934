// A check that is itself faulty gives no points away.
#include "grader/engine/marks/attempt.hpp"

#include "base/input/input_error.hpp"
#include "grader/engine/checks/check.hpp"

namespace tumble {
namespace {

struct Sample : Check {
  static constexpr const char* assignment = "sample";
  using Check::Check;
};

struct Twins : Check {
  static constexpr const char* assignment = "twins";
  using Check::Check;
};

TUMBLE_CHECK(Sample, "silent", false) {}

TUMBLE_CHECK(Sample, "skipping", false) {
  REQUIRE(holds(true, ""));
  GTEST_SKIP();
}

TUMBLE_CHECK(Sample, "plain", false) {
  EXPECT_LT(random.between(0, 1), 2);
}

TUMBLE_CHECK(Twins, "one", false) {}
TUMBLE_CHECK(Twins, "one", false) {}

class Echo : public Connection {
  Packet exchange(const Packet& /*request*/) override { return Packet({0, -3, 4}); }
};

CheckStatus statusOfSample(const std::string& id) {
  Assignment assignment;
  assignment.name = Sample::assignment;
  Echo echo;
  return attemptCheck(assignment, id, 1, echo).status;
}

TEST(FaultyCheck, OneThatAssertsNothingOrSkipsEarnsNothing) {
  EXPECT_EQ(statusOfSample("silent"), CheckStatus::GraderFault);
  EXPECT_EQ(statusOfSample("skipping"), CheckStatus::NotAttempted);
  EXPECT_EQ(statusOfSample("plain"), CheckStatus::Passed);
}

TEST(FaultyCheck, TwoOfOneIdAreRefused) {
  EXPECT_THROW(checkIds(Twins::assignment), InputError);
}

TEST(FaultyCheck, ANegativeBoundOrToleranceMeansWhatItSays) {
  EXPECT_FALSE(near("x", 5, 1, -1).passed());
  EXPECT_FALSE(atMost("x", 5, -1).passed());
  EXPECT_TRUE(atMost("x", -5, -1).passed());
  EXPECT_FALSE(atLeast("x", -5, -1).passed());
  EXPECT_TRUE(atLeast("x", 0, -1).passed());
}

TEST(FaultyCheck, AReplyMayBeNegativeButMustBeReadWhole) {
  Echo echo;
  EXPECT_EQ((echo.call<std::pair<int, int>>("any")), std::pair(-3, 4));
  EXPECT_THROW(echo.call<int>("any"), SolutionFault);
  EXPECT_THROW((echo.call<std::pair<unsigned, int>>("any")), SolutionFault);
}

}  // namespace
}  // namespace tumble
