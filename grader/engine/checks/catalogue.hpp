// Finds an assignment's checks in GoogleTest's registry. `TEST(BaseInertia, Box)` is the check
// "base.inertia.box".
#pragma once

#include <string>
#include <vector>

namespace testing {
class TestInfo;
}

namespace tumble {

struct CheckEntry {
  std::string id;  ///< as the test's name spells it, which the rubric may do otherwise
  /// One test, or every instance of a TEST_P or TYPED_TEST. All of them must pass.
  std::vector<const testing::TestInfo*> tests;
  bool isInHiddenFolder = false;
};

/// Null if there is none, as for a hidden check in a student's kit.
const CheckEntry* findCheck(const std::string& assignment, const std::string& id);

/// Both functions throw InputError if two checks have one id.
std::vector<std::string> checkIds(const std::string& assignment);

}  // namespace tumble
