// Scenes with known answers, and how far a run is from each answer.
#pragma once

#include <string>
#include <vector>

#include "grader/rigid-bodies/tests/engine.hpp"

namespace tumble::rigid {

/// An answer is worked out from the scene itself, so it holds for a scaled or turned copy too.
struct Case {
  std::string name;
  std::string scene;  ///< in videos/advanced/
  double target;      ///< the largest error that passes
  std::string unit;
  double (*error)(EngineRun&);
};

const std::vector<Case>& knownCases();

}  // namespace tumble::rigid
