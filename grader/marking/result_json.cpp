#include "grader/marking/result_json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "grader/assignment/assignment.hpp"

namespace tumble {
namespace {

using Json = nlohmann::ordered_json;

constexpr int schema = 1;

/// 3 and not 3.0.
Json pointsJson(double points) {
  return points == std::floor(points) ? Json(static_cast<std::int64_t>(points)) : Json(points);
}

Json checkJson(const CheckResult& check) {
  return {{"id", check.id},
          {"part", partOf(check.id)},
          {"task", check.task},
          {"status", statusName(check.status)},
          {"score", pointsJson(check.score)},
          {"max_score", pointsJson(check.maxScore)},
          {"hidden", check.hidden},
          {"place", check.place},
          {"message", check.message},
          {"cause", check.cause},
          {"hint", check.hint},
          {"again", check.again},
          {"output", check.output},
          {"blocked_by", check.blockedBy},
          {"stand_ins", check.standIns}};
}

Json provenanceJson(const Provenance& provenance) {
  return {{"submission_hash", provenance.submissionHash},
          {"rubric_hash", provenance.rubricHash},
          {"grader_version", provenance.graderVersion},
          {"compiler_version", provenance.compilerVersion},
          {"seed", provenance.seed ? Json(*provenance.seed) : Json()}};
}

}  // namespace

std::string toJson(const Result& result) {
  Json json{{"schema", schema},
            {"assignment", result.assignment},
            {"student", {{"id", result.student.id}, {"name", result.student.name}}},
            {"status", statusName(result.status)},
            {"score", result.score ? pointsJson(*result.score) : Json()},
            {"max_score", pointsJson(result.maxScore)},
            {"parts", Json::array()},
            {"adjustments", Json::array()},
            {"compile_errors", result.compileErrors},
            {"notes", result.notes},
            {"checks", Json::array()},
            {"videos", result.videos},
            {"provenance", provenanceJson(result.provenance)}};
  for (const PartResult& part : result.parts) {
    json["parts"].push_back({{"id", part.id},
                             {"score", pointsJson(part.score)},
                             {"max_score", pointsJson(part.maxScore)}});
  }
  for (const Adjustment& adjustment : result.adjustments) {
    json["adjustments"].push_back(
        {{"reason", adjustment.reason}, {"points", pointsJson(adjustment.points)}});
  }
  for (const CheckResult& check : result.checks) json["checks"].push_back(checkJson(check));
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace tumble
