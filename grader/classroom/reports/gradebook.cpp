#include "grader/classroom/reports/gradebook.hpp"

#include <algorithm>

#include "grader/system/text.hpp"

namespace tumble {

std::string gradebookHeader(const Assignment& assignment) {
  std::vector<std::string> cells{"id", "name", "status", "score"};
  for (const Part& part : assignment.parts) cells.push_back(part.id);
  return join(cells, ",") + "\n";
}

std::string gradebookLine(const Result& result, const Assignment& assignment) {
  std::vector<std::string> cells{csvField(result.student.id), csvField(result.student.name),
                                 statusName(result.status),
                                 result.score ? showPoints(*result.score) : ""};
  for (const Part& column : assignment.parts) {
    const auto part = std::ranges::find(result.parts, column.id, &PartResult::id);
    cells.push_back(result.score && part != result.parts.end() ? showPoints(part->score) : "");
  }
  return join(cells, ",") + "\n";
}

}  // namespace tumble
