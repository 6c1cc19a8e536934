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
  double dt = 0.5;
  walkAll([&](const NamedValue& value) { values.push_back(value); }, "", "shot, dt", snapshot, dt);
  ASSERT_EQ(values.size(), 11U);
  EXPECT_EQ(values[0].name, "shot.steps");
  EXPECT_EQ(values[3].name, "shot.motions[0].position");
  EXPECT_EQ(show(values[3].value), "(1, 2, 3)");
  EXPECT_EQ(values[10].name + " = " + show(values[10].value), "dt = 0.5");
}

}  // namespace
}  // namespace tumble
