#include "grader/classroom/marking/wording.hpp"

#include <fmt/format.h>

#include <cmath>

#include "grader/classroom/reports/page.hpp"
#include "grader/system/text.hpp"

namespace tumble {

std::string inBrackets(double points) {
  if (points == 0) return {};
  return fmt::format(" ({}{})", points < 0 ? "−" : "+", showPoints(std::abs(points)));
}

std::string placeOf(const Decision& comment) {
  if (comment.seconds) {
    return fmt::format("{} at {:.1f} s", fs::path(comment.file).filename().string(),
                       *comment.seconds);
  }
  return comment.file.empty() ? "" : fmt::format("{}, line {}", comment.file, comment.line);
}

std::string decisionInWords(const Decision& decision, const Markbook& book) {
  const std::string& kind = decision.kind;
  const std::string& key = decision.key;
  const double points = decision.points.value_or(0);
  const std::string text = "“" + shortened(decision.text, 200) + "”";
  const auto either = [&](const std::string& on, const std::string& off) {
    return decision.off ? off : on;
  };
  if (kind == "undo") {
    const Decision* target = book.find(key);
    if (target == nullptr || target->number >= decision.number) return "Undid a decision";
    const std::string words = decisionInWords(*target, book);
    if (target->kind != "undo") return "Undid: " + words;
    return (words.starts_with("Undid") ? "Brought back" : "Undid") +
           words.substr(std::min(words.find(':'), words.size()));
  }
  if (kind == "apply") {
    const Decision* item = book.inForce(wholeClass, "item", key);
    if (item == nullptr) item = book.find(key);
    return either("Applied ", "Took off ") +
           (item == nullptr ? "an item that has gone" : "“" + shortened(item->text, 200) + "”");
  }
  if (kind == "member") return either("Added ", "Removed ") + "the marker " + key;
  if (kind == "hide_names") return either("Hid names", "Showed names");
  if (kind == "marked") return either("Marked the ", "Unmarked the ") + key;
  if (kind == "split") {
    return either("Gave the " + key + " to " + join(decision.markers, ", "),
                  "Opened the " + key + " to everyone");
  }
  if (decision.off && kind == "group") return "Took out of a group";
  if (decision.off) {
    const Decision* removed = nullptr;
    for (const Decision* earlier :
         book.historyOf(decision.students.empty() ? wholeClass : decision.students[0].id)) {
      if (earlier->kind == kind && earlier->key == key && !earlier->off &&
          earlier->number < decision.number)
        removed = earlier;
    }
    return removed != nullptr ? "Removed: " + decisionInWords(*removed, book)
                              : "Removed a decision";
  }
  if (kind == "item") {
    return (key == decision.id ? "Added the item " : "Changed an item to ") + text +
           inBrackets(points);
  }
  if (kind == "group") {
    return fmt::format("Gave back {}% for a mistake in {}", showPoints(points), decision.section);
  }
  if (kind == "mend") {
    return fmt::format("Mended {}, with a penalty of {}",
                       pageCount(static_cast<double>(decision.edits.size()), "line"),
                       showPoints(points));
  }
  if (kind == "check") return fmt::format("Gave {} {}", key, pageCount(points, "point"));
  if (kind == "reading") return "Chose reading " + showPoints(points);
  if (kind == "score") return "Set the score to " + showPoints(points);
  if (kind == "days_late") return "Counted " + pageCount(points, "day") + " late";
  if (kind == "adjust") return "Adjusted for " + text + inBrackets(points);
  if (kind == "settle") return "Left as it is: " + inWords(key);
  if (kind == "confirm") return "Kept the earlier decisions for the new hand-in";
  const std::map<std::string, std::string> verbs{{"phrase", "Kept the comment "},
                                                 {"comment", "Commented "},
                                                 {"note", "Noted "},
                                                 {"request", "Logged the request "},
                                                 {"answer", "Answered "}};
  return verbs.at(kind) + text;
}

}  // namespace tumble
