// The checks that are built into this program or loaded by it, by assignment.
#pragma once

#include <string>
#include <vector>

namespace tumble {

struct Trial;

struct CheckEntry {
  bool isMotion;
  void (*run)(Trial&);
  bool hasTwin = false;  ///< a second check has its id
};

bool registerCheck(const char* assignment, const char* id, bool isMotion,
                   void (*run)(Trial&)) noexcept;

/// Null if there is none, as for a hidden check in a student's kit.
const CheckEntry* findCheck(const std::string& assignment, const std::string& id);

/// Throws InputError if two checks have one id.
std::vector<std::string> checkIds(const std::string& assignment);

}  // namespace tumble
