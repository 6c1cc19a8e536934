#include "grader/classroom/grading/roster.hpp"

#include <nlohmann/json.hpp>

#include "base/input/input_error.hpp"
#include "grader/engine/marks/result_json.hpp"

namespace tumble {
namespace {

nlohmann::json storedTiming(const Timing& timing) {
  nlohmann::json json{{"extended", timing.extended},
                      {"evidence", timing.evidence},
                      {"others", nlohmann::json::array()}};
  if (timing.submitted) json["submitted"] = *timing.submitted;
  if (timing.secondsLate) json["seconds_late"] = *timing.secondsLate;
  for (const Timing& other : timing.others) json["others"].push_back(storedTiming(other));
  return json;
}

Timing restoredTiming(const nlohmann::json& json) {
  Timing timing{.extended = json.at("extended"), .evidence = json.at("evidence")};
  if (json.contains("submitted")) timing.submitted = json["submitted"].get<ClockTime>();
  if (json.contains("seconds_late")) timing.secondsLate = json["seconds_late"].get<std::int64_t>();
  for (const auto& other : json.at("others")) timing.others.push_back(restoredTiming(other));
  return timing;
}

nlohmann::json storedSubmission(const Submission& submission) {
  nlohmann::json json{
      {"id", submission.student.id},       {"name", submission.student.name},
      {"platform", submission.platform},   {"timing", storedTiming(submission.timing)},
      {"addresses", submission.addresses}, {"platform_shares", submission.platformShares},
      {"flags", nlohmann::json::array()},  {"people", nlohmann::json::array()}};
  for (const Flag& flag : submission.flags) json["flags"].push_back({flag.kind, flag.text});
  for (const Student& person : submission.people)
    json["people"].push_back({person.id, person.name});
  return json;
}

Submission restoredSubmission(const nlohmann::json& json) {
  Submission submission{.student = {json.at("id"), json.at("name")},
                        .platform = json.at("platform"),
                        .timing = restoredTiming(json.at("timing")),
                        .addresses = json.at("addresses"),
                        .platformShares = json.at("platform_shares")};
  for (const auto& flag : json.at("flags")) submission.flags.push_back({flag.at(0), flag.at(1)});
  for (const auto& person : json.at("people"))
    submission.people.push_back({person.at(0), person.at(1)});
  return submission;
}

Roster rosterOfRecords(const ResultsFolder& folder) {
  const std::optional<Record> reference = folder.load(referenceId);
  if (!reference || !exists(folder.path() / "grades.csv")) {
    throw InputError("{}: no class has been graded here; `tumble grade --out` makes such a folder",
                     folder.path().string());
  }
  Roster roster{.assignment = reference->result.assignment, .isWhole = false};
  for (const std::string& id : folder.idsBesides({})) {
    if (const auto record = folder.load(id)) roster.submissions.push_back({record->result.student});
  }
  return roster;
}

}  // namespace

void Roster::save(const ResultsFolder& folder) const {
  nlohmann::json json{{"assignment", assignment},
                      {"warnings", warnings},
                      {"students", nlohmann::json::array()},
                      {"faults", nlohmann::json::object()}};
  for (const Submission& each : submissions) json["students"].push_back(storedSubmission(each));
  for (const auto& [id, result] : faults) json["faults"][id] = toJson(result);
  writeFile(folder.rosterFile(),
            json.dump(1, ' ', false, nlohmann::json::error_handler_t::replace));
}

Roster Roster::load(const ResultsFolder& folder) try {
  if (!exists(folder.rosterFile())) return rosterOfRecords(folder);
  const auto json = nlohmann::json::parse(readFile(folder.rosterFile()));
  Roster roster{.assignment = json.at("assignment"), .warnings = json.at("warnings")};
  for (const auto& each : json.at("students")) {
    roster.submissions.push_back(restoredSubmission(each));
  }
  for (const auto& fault : json.at("faults").items()) {
    roster.faults[fault.key()] = resultFromJson(fault.value(), folder.rosterFile());
  }
  return roster;
} catch (const nlohmann::json::exception&) {
  throw InputError("{}: this file is damaged; `tumble grade` writes it again",
                   folder.rosterFile().string());
}

Result Roster::foundFor(const Student& student, const ResultsFolder& folder) const {
  std::optional<Record> record = folder.load(student.id);
  if (faults.contains(student.id)) record = Record{"", "", false, faults.at(student.id)};
  if (!record) throw std::runtime_error("the record of " + student.id + " has gone; grade again");
  record->result.student = student;
  return std::move(record->result);
}

}  // namespace tumble
