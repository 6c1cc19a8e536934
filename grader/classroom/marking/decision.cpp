#include "grader/classroom/marking/decision.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/input/input_error.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using Json = nlohmann::ordered_json;
using enum DecisionKind::Trait;

constexpr std::array<DecisionKind, 21> decisionKinds{{
    {"member", ByInstructor},
    {"split", ByInstructor},
    {"hide_names", ByInstructor},
    {"item", Additive | NeedsPoints | NeedsText},
    {"phrase", Additive | NeedsText},
    {"undo", 0},
    {"apply", OfStudents},
    {"marked", OfStudents},
    {"check", OfStudents | NeedsPoints | OnCode},
    {"group", OfStudents | NeedsPoints | OnCode},
    {"mend", OfStudents | NeedsPoints | OnCode},
    {"reading", OfStudents | NeedsPoints | OnCode},
    {"score", OfStudents | NeedsPoints | OnCode | OnReport},
    {"days_late", OfStudents | NeedsPoints | OnCode | OnReport},
    {"adjust", OfStudents | Additive | NeedsPoints | NeedsText | OnCode | OnReport},
    {"settle", OfStudents | OnCode | OnReport},
    {"confirm", OfStudents | OnCode | OnReport},
    {"comment", OfStudents | Additive | NeedsText},
    {"note", OfStudents | Additive | NeedsText},
    {"request", OfStudents | Additive | NeedsText},
    {"answer", OfStudents | NeedsText},
}};

/// Calls `field(name, member)` for each member. One list serves writing and reading.
template <class T>
void listFields(T& it, const auto& field) {
  if constexpr (std::is_same_v<T, Subject>) {
    field("id", it.id);
    field("code", it.code);
    field("report", it.report);
    field("checks", it.checks);
  } else if constexpr (std::is_same_v<T, LineEdit>) {
    field("file", it.file);
    field("line", it.line);
    field("before", it.before);
    field("after", it.after);
  } else {
    field("when", it.when);
    field("marker", it.marker);
    field("kind", it.kind);
    field("key", it.key);
    field("off", it.off);
    field("points", it.points);
    field("text", it.text);
    field("section", it.section);
    field("file", it.file);
    field("line", it.line);
    field("quote", it.quote);
    field("seconds", it.seconds);
    field("edits", it.edits);
    field("gained", it.gained);
    field("lost", it.lost);
    field("markers", it.markers);
    field("students", it.students);
    field("id", it.id);
    field("number", it.number);
  }
}

/// Null for what is empty, which is then left out.
template <class T>
Json written(T& value) {
  Json json;
  if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    if (value != T()) json = value;
  } else if constexpr (requires { value.has_value(); }) {
    if (value) json = *value;
  } else if constexpr (requires { value.emplace_back(); }) {
    for (auto& each : value) json.push_back(written(each));
  } else {
    listFields(value, [&](const char* name, auto& member) {
      if (Json part = written(member); !part.is_null()) json[name] = std::move(part);
    });
  }
  return json;
}

template <class T>
void readField(const Json& json, const std::string& name, T& value) {
  const auto require = [&](bool holds, const char* what) {
    if (!holds) throw InputError("'{}' must be {}", name, what);
  };
  if constexpr (std::is_same_v<T, std::string>) {
    require(json.is_string(), "text");
    json.get_to(value);
  } else if constexpr (std::is_same_v<T, bool>) {
    require(json.is_boolean(), "true or false");
    json.get_to(value);
  } else if constexpr (std::is_integral_v<T>) {
    require(json.is_number_unsigned(), "a whole number");
    json.get_to(value);
  } else if constexpr (requires { value.has_value(); }) {
    require(json.is_number() && std::abs(json.get<double>()) <= 1e6, "a number up to a million");
    value = json.get<double>();
  } else if constexpr (requires { value.emplace_back(); }) {
    require(json.is_array(), "a list");
    for (const Json& each : json) readField(each, name, value.emplace_back());
  } else {
    require(json.is_object(), "an object");
    for (const auto& entry : json.items()) {
      bool known = false;
      listFields(value, [&](const char* field, auto& member) {
        if (entry.key() != field) return;
        known = true;
        readField(entry.value(), field, member);
      });
      if (!known) throw InputError("unknown field '{}'", shortened(entry.key(), 40));
    }
  }
}

}  // namespace

const Subject* Decision::subject(const std::string& student) const {
  const auto found = std::ranges::find(students, student, &Subject::id);
  return found == students.end() ? nullptr : &*found;
}

const DecisionKind& DecisionKind::named(const std::string& name) {
  const auto* kind = std::ranges::find(decisionKinds, name, &DecisionKind::name);
  if (kind == decisionKinds.end()) throw InputError("unknown kind '{}'", shortened(name, 40));
  return *kind;
}

std::string toLine(Decision decision) {
  return written(decision).dump(-1, ' ', false, Json::error_handler_t::replace);
}

Decision decisionFromLine(const std::string& line) {
  // Copying a value recurses, so its depth has a limit.
  const auto shallow = [](int depth, Json::parse_event_t, Json&) {
    if (depth > 8) throw InputError("this JSON is nested too deeply");
    return true;
  };
  const Json json = Json::parse(line, shallow, false);
  if (json.is_discarded()) throw InputError("this is not JSON");
  Decision decision;
  readField(json, "a decision", decision);
  return decision;
}

void requireComplete(const Decision& decision) {
  const DecisionKind& kind = DecisionKind::named(decision.kind);
  const auto require = [&](bool holds, const char* what) {
    if (!holds) throw InputError("a decision of kind '{}' {}", decision.kind, what);
  };
  require(!decision.id.empty() && !decision.marker.empty(), "needs an id and a marker");
  require(decision.students.empty() != kind.is(OfStudents),
          kind.is(OfStudents) ? "needs a student" : "takes no student");
  if (decision.off) return;
  require(!kind.is(NeedsPoints) || decision.points.has_value(), "needs a number");
  require(!kind.is(NeedsText) || !trimmed(decision.text).empty(), "needs some text");
  const double points = decision.points.value_or(0);
  require(points >= 0 || kind.is(Additive), "takes no negative number");
  if (decision.kind == "group") require(points <= 100, "gives back at most 100 percent");
  if (decision.kind == "reading") {
    require(points >= 1 && points == std::floor(points), "needs a whole number from 1");
  }
  if (decision.kind == "item" || decision.kind == "marked" || decision.kind == "split") {
    const std::string& section = decision.kind == "item" ? decision.section : decision.key;
    require(std::ranges::count(sections, section) > 0, "needs a section, report or videos");
  }
}

}  // namespace tumble
