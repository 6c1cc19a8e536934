// Systems other than Linux have none of the guards.
#include "grader/engine/worker/program/guards.hpp"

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
bool stopAtEachOpen() {
  return false;
}
bool restrictTool() {
  return false;
}
bool restrictSolution(int /*library*/) {
  return false;
}

}  // namespace tumble
