#include "grader/engine/marks/result_json.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/input/input_error.hpp"
#include "grader/engine/assignment/assignment.hpp"

namespace tumble {
namespace {

using Json = nlohmann::ordered_json;

constexpr int schema = 1;
/// Marks a key that the results of earlier releases lack.
constexpr bool addedLater = true;

/// Calls `key(name, member)` for each member that is stored. One list serves writing and reading.
template <class T>
void listKeys(T& it, const auto& key) {
  if constexpr (std::is_same_v<T, Result>) {
    key("assignment", it.assignment);
    key("student", it.student);
    key("status", it.status);
    key("score", it.score);
    key("max_score", it.maxScore);
    key("cap", it.cap, addedLater);
    key("firm_parts", it.firmParts, addedLater);
    key("parts", it.parts);
    key("adjustments", it.adjustments);
    key("compile_errors", it.compileErrors);
    key("notes", it.notes);
    key("checks", it.checks);
    key("videos", it.videos);
    key("provenance", it.provenance);
    key("problem", it.problem);
    key("provisional", it.provisional);
    key("comment", it.comment);
    key("submitted_files", it.submittedFiles);
    key("attention", it.attention);
    key("code_notes", it.codeNotes, addedLater);
    key("readings", it.readings, addedLater);
    key("remarks", it.remarks, addedLater);
    key("mends", it.mends, addedLater);
    key("kit_revision", it.kitRevision, addedLater);
    key("clips", it.clips);
  } else if constexpr (std::is_same_v<T, CheckResult>) {
    key("id", it.id);
    std::string part = partOf(it.id);
    key("part", part);
    key("task", it.task);
    key("status", it.status);
    key("score", it.score);
    key("max_score", it.maxScore);
    key("hidden", it.hidden);
    key("place", it.place);
    key("message", it.message);
    key("findings", it.findings, addedLater);
    key("cause", it.cause);
    key("hint", it.hint);
    key("again", it.again);
    key("output", it.output);
    key("blocked_by", it.blockedBy);
    key("waiting", it.waiting, addedLater);
    key("does_not_compile", it.uncompiled, addedLater);
    key("stand_ins", it.standIns);
    key("watch", it.watch, addedLater);
    key("plots", it.plots, addedLater);
  } else if constexpr (std::is_same_v<T, Student>) {
    key("id", it.id);
    key("name", it.name);
  } else if constexpr (std::is_same_v<T, PartResult>) {
    key("id", it.id);
    key("score", it.score);
    key("max_score", it.maxScore);
  } else if constexpr (std::is_same_v<T, Adjustment>) {
    key("reason", it.reason);
    key("points", it.points);
  } else if constexpr (std::is_same_v<T, Provenance>) {
    key("submission_hash", it.submissionHash);
    key("report_hash", it.reportHash, addedLater);
    key("rubric_hash", it.rubricHash);
    key("grader_version", it.graderVersion);
    key("compiler_version", it.compilerVersion);
    key("seed", it.seed);
  } else if constexpr (std::is_same_v<T, Flag>) {
    key("kind", it.kind);
    key("text", it.text);
  } else if constexpr (std::is_same_v<T, Remark>) {
    key("place", it.place);
    key("text", it.text);
    key("quote", it.quote);
  } else if constexpr (std::is_same_v<T, LineEdit>) {
    key("file", it.file);
    key("line", it.line);
    key("before", it.before);
    key("after", it.after);
  } else if constexpr (std::is_same_v<T, Reading>) {
    key("label", it.label);
    key("backup", it.isBackup);
    key("passed", it.passed);
    key("tried", it.tried);
  } else {
    key("scene", it.scene);
    key("file", it.file);
    key("poster", it.poster);
    key("own_scene", it.ownScene);
    key("failure", it.failure);
    key("hash", it.hash);
  }
}

/// A plot is stored in columns.
constexpr std::array plotColumns{
    std::pair("time", &PlotPoint::time), std::pair("actual", &PlotPoint::actual),
    std::pair("expected", &PlotPoint::expected), std::pair("tolerance", &PlotPoint::tolerance)};

template <class T>
void writeValue(Json& json, T& value) {
  if constexpr (std::is_same_v<T, double>) {
    json = value == std::floor(value) ? Json(static_cast<std::int64_t>(value)) : Json(value);
  } else if constexpr (std::is_enum_v<T>) {
    json = statusName(value);
  } else if constexpr (std::is_integral_v<T> || std::is_same_v<T, std::string>) {
    json = value;
  } else if constexpr (requires { value.has_value(); }) {
    if (value) writeValue(json, *value);
  } else if constexpr (requires { value.emplace_back(); }) {
    json = Json::array();
    for (auto& each : value) writeValue(json.emplace_back(), each);
  } else if constexpr (std::is_same_v<T, Plot>) {
    json["quantity"] = value.quantity;
    json["failed"] = value.failed;
    for (const auto& [name, column] : plotColumns) {
      for (const PlotPoint& point : value.points) {
        // To the seven digits that a plot can use.
        json[name].push_back(std::strtod(fmt::format("{:.7g}", point.*column).c_str(), nullptr));
      }
    }
  } else {
    listKeys(value,
             [&](const char* name, auto& member, bool = false) { writeValue(json[name], member); });
  }
}

template <class T>
void readValue(const Json& json, T& value) {
  if constexpr (std::is_enum_v<T>) {
    for (value = {}; json != statusName(value);
         value = static_cast<T>(static_cast<int>(value) + 1)) {
      if (value == T::GraderFault) throw std::runtime_error("unknown status " + json.dump());
    }
  } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    json.get_to(value);
  } else if constexpr (requires { value.has_value(); }) {
    if (!json.is_null()) readValue(json, value.emplace());
  } else if constexpr (requires { value.emplace_back(); }) {
    for (const Json& each : json.get_ref<const Json::array_t&>())
      readValue(each, value.emplace_back());
  } else if constexpr (std::is_same_v<T, Plot>) {
    json.at("quantity").get_to(value.quantity);
    value.failed = json.value("failed", false);
    value.points.resize(json.at("time").size());
    for (const auto& [name, column] : plotColumns) {
      for (std::size_t i = 0; i < value.points.size(); ++i)
        value.points[i].*column = json.at(name).at(i);
    }
  } else {
    listKeys(value, [&](const char* name, auto& member, bool mayLack = false) {
      if (!mayLack || json.contains(name)) readValue(json.at(name), member);
    });
  }
}

}  // namespace

std::string toJson(Result result) {
  Json json{{"schema", schema}};
  writeValue(json, result);
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Result resultFromJson(const std::string& text, const std::string& name) try {
  const Json json = Json::parse(text);
  if (json.at("schema") != schema) {
    throw std::runtime_error(
        fmt::format("its schema is {}, and this version reads {}", json["schema"].dump(), schema));
  }
  Result result;
  readValue(json, result);
  return result;
} catch (const std::exception& error) {
  throw InputError(fmt::format("{}: this is not a result of Tumble: {}", name, error.what()));
}

}  // namespace tumble
