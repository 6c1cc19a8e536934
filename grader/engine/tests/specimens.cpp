#include "grader/engine/tests/specimens.hpp"

#include <algorithm>

#include "grader/authoring/calibration/calibration_set.hpp"
#include "grader/system/installation.hpp"

namespace tumble {

Solution referenceWith(const std::vector<Edit>& edits) {
  const Assignment assignment = Assignment::load(defaultAssignment);
  Solution solution = readSolution(assignment.referenceFolder(), assignment);
  solution.folder.clear();
  for (const auto& [file, before, after] : edits) {
    solution.files.at(file) = edited(solution.files.at(file), before, after).value();
  }
  return solution;
}

Solution referenceRunning(const std::string& code, const std::string& top) {
  const std::string test = "if (shape.kind() == Shape::Kind::Sphere) {";
  Solution solution = referenceWith({{"shape.cpp", test, test + "\n" + code}});
  solution.files["shape.cpp"].insert(0, top + "\n");
  return solution;
}

Solution referenceFor(const std::vector<std::string>& parts) {
  const Assignment assignment = Assignment::load(defaultAssignment);
  const Solution reference = referenceWith();
  Solution solution = readSolution(sourceFolder() / "student", assignment);
  for (const Task& task : assignment.tasks) {
    const bool chosen = std::count(parts.begin(), parts.end(), partOf(task.id)) > 0;
    if (chosen && !task.isDemonstration())
      solution.files[task.file] = reference.files.at(task.file);
  }
  return solution;
}

Result markOf(const Solution& solution, const MarkingOptions& options, Profile profile,
              Confinement confinement) {
  const Marker marker(defaultAssignment, {}, profile, confinement);
  Progress quiet(false);
  return marker.mark(solution, marker.builder().build(solution, options.jobs, quiet), options,
                     quiet);
}

const CheckResult& checkIn(const Result& result, const std::string& id) {
  const auto found = std::find_if(result.checks.begin(), result.checks.end(),
                                  [&](const auto& check) { return check.id == id; });
  return result.checks.at(static_cast<std::size_t>(found - result.checks.begin()));
}

double partIn(const Result& result, const std::string& id) {
  const auto found = std::find_if(result.parts.begin(), result.parts.end(),
                                  [&](const auto& part) { return part.id == id; });
  return result.parts.at(static_cast<std::size_t>(found - result.parts.begin())).score;
}

std::vector<std::string> lossesIn(const Result& result) {
  std::vector<std::string> ids;
  for (const CheckResult& check : result.checks) {
    if (check.status != CheckStatus::Passed) ids.push_back(check.id);
  }
  return ids;
}

void writeSolution(const Solution& solution, const fs::path& folder) {
  for (const auto& [path, content] : solution.files) writeFile(folder / path, content);
}

}  // namespace tumble
