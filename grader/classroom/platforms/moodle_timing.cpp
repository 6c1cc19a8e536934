#include "grader/classroom/platforms/moodle_timing.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "grader/classroom/submissions/file_names.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using Phrase = std::vector<std::string>;

Phrase phraseOf(std::string text) {
  for (const std::string_view space : {"\xC2\xA0", "\xE2\x80\xAF", ",", ".", ":"}) {
    for (std::size_t at = 0; (at = text.find(space, at)) != std::string::npos;) {
      text.replace(at, space.size(), " ");
    }
  }
  Phrase words = split(lowerCase(text), ' ');
  std::erase(words, "");
  return words;
}

/// -1 for anything but a small whole number.
int smallNumber(const std::string& word) {
  return isAllDigits(word) && word.size() < 6 ? std::stoi(word) : -1;
}

/// Reads "2 days 3 hours late".
std::optional<std::int64_t> secondsLateIn(const Phrase& words) {
  static const std::map<std::string, std::int64_t> units{
      {"sec", 1},      {"sek", 1},      {"min", 60},         {"hou", 3600},      {"stu", 3600},
      {"day", 86'400}, {"tag", 86'400}, {"yea", 31'536'000}, {"jah", 31'536'000}};
  std::int64_t seconds = 0;
  std::size_t at = 0;
  for (; at + 1 < words.size() && smallNumber(words[at]) >= 0; at += 2) {
    const auto unit = units.find(words[at + 1].substr(0, 3));
    if (unit == units.end()) return {};
    seconds += smallNumber(words[at]) * unit->second;
  }
  const std::string rest =
      join({words.begin() + static_cast<std::ptrdiff_t>(at), words.end()}, " ");
  const bool late = rest == "late" || rest == "später" || rest == "zu spät" || rest == "verspätet";
  return at > 0 && late ? std::optional(seconds) : std::nullopt;
}

int monthNumber(const std::string& word) {
  constexpr std::array english{"jan", "feb", "mar", "apr", "may", "jun",
                               "jul", "aug", "sep", "oct", "nov", "dec"};
  constexpr std::array german{"jan", "feb", "mär", "apr", "mai", "jun",
                              "jul", "aug", "sep", "okt", "nov", "dez"};
  for (std::size_t i = 0; i < english.size(); ++i) {
    if (word.starts_with(english.at(i)) || word.starts_with(german.at(i))) {
      return static_cast<int>(i) + 1;
    }
  }
  return -1;
}

/// A date with its month in digits is left alone: which number is the day depends on the country.
std::optional<ClockTime> timeIn(const std::string& text) {
  if (const std::optional<ClockTime> time = readClockTime(trimmed(text))) return time;
  Phrase words = phraseOf(text);
  if (words.size() < 6 || words.size() > 7) return {};
  if (smallNumber(words[1]) < 0) std::swap(words[1], words[2]);  // "Sunday, March 1, 2026"
  int hour = smallNumber(words[4]);
  if (words.size() == 7 && words[6] != "uhr") {
    if ((words[6] != "am" && words[6] != "pm") || hour < 1 || hour > 12) return {};
    hour = hour % 12 + (words[6] == "pm" ? 12 : 0);
  }
  return clockTime(smallNumber(words[3]), monthNumber(words[2]), smallNumber(words[1]), hour,
                   smallNumber(words[5]));
}

}  // namespace

Timing moodleTiming(const std::string& status, const std::string& modified) {
  Timing timing{timeIn(modified), 0, false, ""};
  for (const std::string& piece : split(status, '-')) {
    const std::string text = lowerCase(piece);
    if (contains(text, "extension") || contains(text, "verlänger")) {
      timing.extended = true;
      break;  // its date comes last
    }
    const bool hasNumber = text.find_first_of("0123456789") != std::string::npos;
    if (hasNumber && timing.secondsLate == 0) timing.secondsLate = secondsLateIn(phraseOf(piece));
  }
  if (timing.secondsLate != 0 || !timing.submitted) {
    timing.evidence = "the worksheet says: " + shortened(status + ", " + modified, 200);
  }
  return timing;
}

bool isMoodleDraft(const std::string& status) {
  const std::string text = lowerCase(trimmed(status));
  return text.starts_with("draft") || text.starts_with("entwurf");
}

}  // namespace tumble
