// Results as JUnit XML, which CI services show.
#pragma once

#include "grader/engine/marks/result.hpp"

namespace tumble {

/// A suite for each part and a test case for each check.
std::string junitXml(const Result& result);

}  // namespace tumble
