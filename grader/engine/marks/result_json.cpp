#include "grader/engine/marks/result_json.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/input/input_error.hpp"
#include "grader/engine/assignment/assignment.hpp"

namespace tumble {
namespace {

using Json = nlohmann::ordered_json;

constexpr int schema = 1;

/// 3 and not 3.0.
Json pointsJson(double points) {
  return points == std::floor(points) ? Json(static_cast<std::int64_t>(points)) : Json(points);
}

/// Columns of numbers, to the seven digits that a plot can use.
Json plotJson(const Plot& plot) {
  Json json{{"quantity", plot.quantity}};
  const auto add = [&](const char* column, double value) {
    json[column].push_back(std::strtod(fmt::format("{:.7g}", value).c_str(), nullptr));
  };
  for (const PlotPoint& point : plot.points) {
    add("time", point.time);
    add("actual", point.actual);
    add("expected", point.expected);
    add("tolerance", point.tolerance);
  }
  return json;
}

Plot plotFrom(const Json& json) {
  Plot plot{json.at("quantity"), {}};
  for (std::size_t i = 0; i < json.at("time").size(); ++i) {
    plot.points.push_back({json.at("time").at(i), json.at("actual").at(i),
                           json.at("expected").at(i), json.at("tolerance").at(i)});
  }
  return plot;
}

Json checkJson(const CheckResult& check) {
  Json plots = Json::array();
  for (const Plot& plot : check.plots) plots.push_back(plotJson(plot));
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
          {"waiting", check.waiting},
          {"stand_ins", check.standIns},
          {"watch", check.watch},
          {"plots", plots}};
}

Json provenanceJson(const Provenance& provenance) {
  return {{"submission_hash", provenance.submissionHash},
          {"rubric_hash", provenance.rubricHash},
          {"grader_version", provenance.graderVersion},
          {"compiler_version", provenance.compilerVersion},
          {"seed", provenance.seed ? Json(*provenance.seed) : Json()}};
}

/// What only `tumble grade` fills in.
void addClassFields(const Result& result, Json& json) {
  json["problem"] = result.problem;
  json["provisional"] = result.provisional;
  json["comment"] = result.comment;
  json["submitted_files"] = result.submittedFiles;
  json["attention"] = Json::array();
  for (const Flag& flag : result.attention) {
    json["attention"].push_back({{"kind", flag.kind}, {"text", flag.text}});
  }
  json["code_notes"] = result.codeNotes;
  json["readings"] = Json::array();
  for (const Reading& reading : result.readings) {
    json["readings"].push_back({{"label", reading.label},
                                {"backup", reading.isBackup},
                                {"passed", reading.passed},
                                {"tried", reading.tried}});
  }
  json["clips"] = Json::array();
  for (const Clip& clip : result.clips) {
    json["clips"].push_back({{"scene", clip.scene},
                             {"file", clip.file},
                             {"poster", clip.poster},
                             {"own_scene", clip.ownScene},
                             {"failure", clip.failure},
                             {"hash", clip.hash}});
  }
}

template <class Status>
Status statusFrom(const Json& name) {
  for (int i = 0; i <= static_cast<int>(Status::GraderFault); ++i) {
    if (name == statusName(static_cast<Status>(i))) return static_cast<Status>(i);
  }
  throw std::runtime_error("unknown status " + name.dump());
}

CheckResult checkFrom(const Json& json) {
  CheckResult check;
  json.at("id").get_to(check.id);
  json.at("task").get_to(check.task);
  check.status = statusFrom<CheckStatus>(json.at("status"));
  json.at("score").get_to(check.score);
  json.at("max_score").get_to(check.maxScore);
  json.at("hidden").get_to(check.hidden);
  json.at("place").get_to(check.place);
  json.at("message").get_to(check.message);
  json.at("cause").get_to(check.cause);
  json.at("hint").get_to(check.hint);
  json.at("again").get_to(check.again);
  json.at("output").get_to(check.output);
  json.at("blocked_by").get_to(check.blockedBy);
  json.at("stand_ins").get_to(check.standIns);
  // Older results lack these.
  check.waiting = json.value("waiting", false);
  check.watch = json.value("watch", "");
  for (const Json& plot : json.value("plots", Json::array())) check.plots.push_back(plotFrom(plot));
  return check;
}

Provenance provenanceFrom(const Json& json) {
  const Json& seed = json.at("seed");
  return {json.at("submission_hash"), json.at("rubric_hash"), json.at("grader_version"),
          json.at("compiler_version"),
          seed.is_null() ? std::nullopt : std::optional(seed.get<std::uint64_t>())};
}

void readClassFields(const Json& json, Result& result) {
  json.at("problem").get_to(result.problem);
  json.at("provisional").get_to(result.provisional);
  json.at("comment").get_to(result.comment);
  json.at("submitted_files").get_to(result.submittedFiles);
  for (const Json& flag : json.at("attention")) {
    result.attention.push_back({flag.at("kind"), flag.at("text")});
  }
  json.value("code_notes", Json::array()).get_to(result.codeNotes);
  for (const Json& reading : json.value("readings", Json::array())) {
    result.readings.push_back(
        {reading.at("label"), reading.at("backup"), reading.at("passed"), reading.at("tried")});
  }
  for (const Json& clip : json.at("clips")) {
    result.clips.push_back({clip.at("scene"), clip.at("file"), clip.at("poster"),
                            clip.at("own_scene"), clip.at("failure"), clip.at("hash")});
  }
}

Result resultFrom(const Json& json) {
  if (json.at("schema") != schema) {
    throw std::runtime_error(
        fmt::format("its schema is {}, and this version reads {}", json["schema"].dump(), schema));
  }
  Result result;
  json.at("assignment").get_to(result.assignment);
  result.student = {json.at("student").at("id"), json.at("student").at("name")};
  result.status = statusFrom<SubmissionStatus>(json.at("status"));
  if (!json.at("score").is_null()) result.score = json["score"].get<double>();
  json.at("max_score").get_to(result.maxScore);
  for (const Json& part : json.at("parts")) {
    result.parts.push_back({part.at("id"), part.at("score"), part.at("max_score")});
  }
  for (const Json& adjustment : json.at("adjustments")) {
    result.adjustments.push_back({adjustment.at("reason"), adjustment.at("points")});
  }
  for (const Json& check : json.at("checks")) result.checks.push_back(checkFrom(check));
  json.at("compile_errors").get_to(result.compileErrors);
  json.at("notes").get_to(result.notes);
  json.at("videos").get_to(result.videos);
  result.provenance = provenanceFrom(json.at("provenance"));
  readClassFields(json, result);
  return result;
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
  addClassFields(result, json);
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Result resultFromJson(const std::string& text, const std::string& name) {
  try {
    return resultFrom(Json::parse(text));
  } catch (const std::exception& error) {
    throw InputError(fmt::format("{}: this is not a result of Tumble: {}", name, error.what()));
  }
}

}  // namespace tumble
