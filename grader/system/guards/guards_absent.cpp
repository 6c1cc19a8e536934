// For macOS, and for a Linux without libseccomp. Solutions can be checked there, but not confined.
#include "grader/system/guards/guards.hpp"

namespace tumble {

bool dropPrivileges(bool /*keepFolder*/) {
  return false;
}

bool restrictFiles(const char* /*program*/) {
  return false;
}

bool superviseFiles(const char* /*program*/) {
  return false;
}

bool restrictTool() {
  return false;
}

bool restrictSolution(int /*library*/) {
  return false;
}

}  // namespace tumble
