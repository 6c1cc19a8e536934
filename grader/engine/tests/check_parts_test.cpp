// What checks are made of.
#include "base/link/snapshot.hpp"
#include "grader/engine/checks/check.hpp"
#include "grader/engine/checks/named_values.hpp"

namespace tumble {
namespace {

class Echo : public Connection {
  Packet exchange(const Packet& /*request*/) override { return Packet({0, -3, 4}); }
};

TEST(CheckParts, ANegativeBoundOrToleranceMeansWhatItSays) {
  EXPECT_FALSE(near("x", 5, 1, -1).passed());
  EXPECT_FALSE(atMost("x", 5, -1).passed());
  EXPECT_TRUE(atMost("x", -5, -1).passed());
  EXPECT_FALSE(atLeast("x", -5, -1).passed());
  EXPECT_TRUE(atLeast("x", 0, -1).passed());
}

TEST(CheckParts, AReplyMayBeNegativeButMustBeReadWhole) {
  Echo echo;
  EXPECT_EQ((echo.call<std::pair<int, int>>("any")), std::pair(-3, 4));
  EXPECT_THROW(echo.call<int>("any"), SolutionFault);
  EXPECT_THROW((echo.call<std::pair<unsigned, int>>("any")), SolutionFault);
}

TEST(NamedValues, AStructIsWalkedByTheNamesOfItsMembers) {
  Snapshot snapshot{7, {{.position = {1, 2, 3}}}, {"text is left out"}, {}};
  NamedValues values;
  addNamed(values, "", "shot, dt", snapshot, 0.5);
  ASSERT_EQ(values.size(), 8U);
  EXPECT_EQ(values[0].first, "shot.steps");
  EXPECT_EQ(values[2].first, "shot.motions[0].position");
  EXPECT_EQ(show(values[2].second), "(1, 2, 3)");
  EXPECT_EQ(values[7].first + " = " + show(values[7].second), "dt = 0.5");
}

}  // namespace
}  // namespace tumble
