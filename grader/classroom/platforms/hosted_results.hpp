// A result as CI services, and the platforms that run Tumble themselves, want it.
#pragma once

#include "grader/engine/marks/result.hpp"

namespace tumble {

// None of them gives a score, not even 0, for a result that has none.

/// JUnit XML, with a suite for each part and a test case for each check.
std::string junitXml(const Result& result);

/// results.json. Hidden checks show once the marks are published.
std::string gradescopeResults(const Result& result);

/// results.json. Hidden checks show their points, but not their evidence.
std::string prairieLearnResults(const Result& result);

/// Text for the student and then, on the last line, the score of the problem "Autograded".
std::string autolabResults(const Result& result);

}  // namespace tumble
