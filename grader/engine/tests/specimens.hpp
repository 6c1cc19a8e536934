// Solutions for tests to mark, and the means to mark them.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "grader/engine/marks/marker.hpp"
#include "grader/system/tests/program_fixture.hpp"

namespace tumble {

/// A file, a text that it holds once, and what to put in its place.
using Edit = std::array<std::string, 3>;

Solution referenceWith(const std::vector<Edit>& edits = {});

/// The reference, with `code` run at the start of `moment` for a sphere and `top` above it.
Solution referenceRunning(const std::string& code, const std::string& top = "");

/// The reference for these parts, and the stubs for the others.
Solution referenceFor(const std::vector<std::string>& parts);

Result markOf(const Solution& solution, const MarkingOptions& options = {},
              Profile profile = Profile::Check, Confinement confinement = Confinement::Off);

const CheckResult& checkIn(const Result& result, const std::string& id);
double partIn(const Result& result, const std::string& id);

/// The ids of the checks that did not pass.
std::vector<std::string> lossesIn(const Result& result);

void writeSolution(const Solution& solution, const fs::path& folder);

}  // namespace tumble
