#include "grader/engine/checks/catalogue.hpp"

#include <gtest/gtest.h>

#include <map>
#include <mutex>

#include "base/input/input_error.hpp"
#include "grader/engine/assignment/assignment.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// By `checkKey`.
using Catalogue = std::map<std::string, CheckEntry>;

/// "base.points.to-world" for BasePoints.ToWorld. An instance has more in its name:
/// "Sizes/BaseInertia.Box/0" for a value, and "BaseInertia/0.Box" for a type.
std::string idOf(const testing::TestInfo& test, const Assignment& assignment) {
  std::vector<std::string> suite = split(test.test_suite_name(), '/');
  if (test.type_param() != nullptr) suite.pop_back();
  std::string name = suite.back() + "." + split(test.name(), '/')[0];
  const std::string key = checkKey(name);
  std::string task;
  for (const Task& each : assignment.tasks) {
    if (key.starts_with(checkKey(each.id)) && each.id.size() > task.size()) task = each.id;
  }
  if (task.empty()) return name;
  std::string rest;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (checkKey(name.substr(0, i)).size() < checkKey(task).size() || name[i] == '.') continue;
    if (name[i] >= 'A' && name[i] <= 'Z' && !rest.empty()) rest += '-';
    rest += name[i];
  }
  return task + "." + lowerCase(rest);
}

/// An assignment's tests are those whose files are in its folder of grader/, or of a course.
void addIfOwn(const testing::TestInfo& test, const Assignment& assignment, Catalogue& catalogue) {
  const std::string file = test.file();
  const std::string path = file.substr(std::min(file.rfind("/grader/"), file.size()));
  const std::string folder = "/grader/" + assignment.name + "/";
  const std::string parent = std::filesystem::path(file).parent_path();
  const bool isHidden =
      path.starts_with(folder + "hidden/") || parent.ends_with("/" + assignment.name + "/hidden");
  const bool isOwn = path.starts_with(folder) && !path.starts_with(folder + "tests/");
  if (!isOwn && !isHidden && !parent.ends_with("/" + assignment.name + "/checks")) return;
  const std::string id = idOf(test, assignment);
  CheckEntry& entry = catalogue[checkKey(id)];
  const bool isInstance = test.value_param() != nullptr || test.type_param() != nullptr;
  for (const testing::TestInfo* other : entry.tests) {
    if (isInstance && other->file() == file && other->line() == test.line()) continue;
    throw InputError("{}:{} and {}:{}: two checks have the id '{}'; rename one", other->file(),
                     other->line(), file, test.line(), entry.id);
  }
  entry.id = id;
  entry.tests.push_back(&test);
  entry.isInHiddenFolder = isHidden;
}

const Catalogue& catalogueOf(const std::string& assignment) {
  static std::mutex mutex;
  static std::map<std::string, Catalogue> catalogues;
  const std::lock_guard lock(mutex);
  if (catalogues.contains(assignment)) return catalogues.at(assignment);
  const Assignment loaded = Assignment::load(assignment);
  testing::UnitTest& registry = *testing::UnitTest::GetInstance();
  // GoogleTest lists the instances of TEST_P as it starts, which is before any checks are loaded.
  registry.parameterized_test_registry().RegisterTests();
  Catalogue catalogue;
  for (int i = 0; i < registry.total_test_suite_count(); ++i) {
    const testing::TestSuite& suite = *registry.GetTestSuite(i);
    for (int k = 0; k < suite.total_test_count(); ++k) {
      addIfOwn(*suite.GetTestInfo(k), loaded, catalogue);
    }
  }
  return catalogues[assignment] = catalogue;
}

}  // namespace

const CheckEntry* findCheck(const std::string& assignment, const std::string& id) {
  const Catalogue& catalogue = catalogueOf(assignment);
  const auto found = catalogue.find(checkKey(id));
  return found == catalogue.end() ? nullptr : &found->second;
}

std::vector<std::string> checkIds(const std::string& assignment) {
  std::vector<std::string> ids;
  for (const auto& [key, entry] : catalogueOf(assignment)) ids.push_back(entry.id);
  return ids;
}

}  // namespace tumble
