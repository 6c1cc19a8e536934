#include "grader/engine/checks/catalogue.hpp"

#include <map>

#include "base/input/input_error.hpp"
#include "grader/engine/assignment/assignment_code.hpp"

namespace tumble {
namespace {

std::map<std::pair<std::string, std::string>, CheckEntry>& catalogue() {
  static std::map<std::pair<std::string, std::string>, CheckEntry> entries;
  return entries;
}

}  // namespace

bool registerCheck(const char* assignment, const char* id, bool isMotion,
                   void (*run)(Trial&)) noexcept {
  const auto [entry, isNew] = catalogue().insert({{assignment, id}, {isMotion, run}});
  entry->second.hasTwin = !isNew;
  return isNew;
}

const CheckEntry* findCheck(const std::string& assignment, const std::string& id) {
  const auto found = catalogue().find({assignment, id});
  return found == catalogue().end() ? nullptr : &found->second;
}

std::vector<std::string> checkIds(const std::string& assignment) {
  loadAssignmentCode(assignment);
  std::vector<std::string> ids;
  for (const auto& [key, entry] : catalogue()) {
    if (key.first != assignment) continue;
    if (entry.hasTwin) {
      throw InputError("two checks of " + assignment + " have the id '" + key.second +
                       "'; rename one");
    }
    ids.push_back(key.second);
  }
  return ids;
}

}  // namespace tumble
