#include "grader/classroom/platforms/moodle_timing.hpp"

#include <map>

#include "grader/system/text.hpp"

namespace tumble {
namespace {

using Phrase = std::vector<std::string>;

Phrase phraseOf(std::string text) {
  for (const std::string_view space : {"\xC2\xA0", "\xE2\x80\xAF", ",", ".", ":"}) {
    text = withReplaced(text, space, " ");
  }
  Phrase words = split(lowerCase(text), ' ');
  std::erase(words, "");
  return words;
}

/// Reads "2 days 3 hours late".
std::optional<std::int64_t> secondsLateIn(const Phrase& words) {
  static const std::map<std::string, std::int64_t> units{
      {"sec", 1},      {"sek", 1},      {"min", 60},         {"hou", 3600},      {"stu", 3600},
      {"day", 86'400}, {"tag", 86'400}, {"yea", 31'536'000}, {"jah", 31'536'000}};
  std::int64_t seconds = 0;
  auto word = words.begin();
  for (; words.end() - word > 1 && isAllDigits(*word) && word->size() < 6; word += 2) {
    const auto unit = units.find(word[1].substr(0, 3));
    if (unit == units.end()) return {};
    seconds += std::stoi(*word) * unit->second;
  }
  const std::string rest = join({word, words.end()}, " ");
  const bool late = rest == "late" || rest == "später" || rest == "zu spät" || rest == "verspätet";
  return word != words.begin() && late ? std::optional(seconds) : std::nullopt;
}

/// A date with its month in digits is left alone: which number is the day depends on the country.
std::optional<ClockTime> timeIn(const std::string& text) {
  if (const std::optional<ClockTime> time = readClockTime(trimmed(text))) return time;
  Phrase words = phraseOf(text);
  if (words.size() < 6 || words.size() > 7) return {};
  if (!isAllDigits(words[1])) std::swap(words[1], words[2]);  // "Sunday, March 1, 2026"
  // strptime knows the months in English, and a server need not have a German locale.
  for (const auto& [german, english] :
       {std::pair{"mär", "mar"}, {"mai", "may"}, {"okt", "oct"}, {"dez", "dec"}}) {
    if (words[2].starts_with(german)) words[2] = english;
  }
  words[2] = words[2].substr(0, 3);
  return readClockTime(join({words.begin() + 1, words.end()}, " "),
                       {"%d %b %Y %H %M", "%d %b %Y %H %M uhr", "%d %b %Y %I %M %p"});
}

}  // namespace

Timing moodleTiming(const std::string& status, const std::string& modified,
                    const std::string& due) {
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
  // An extension beats a date of the student's own. The status allows for both.
  const std::optional<ClockTime> own = timeIn(due);
  if (own && timing.submitted && !timing.extended)
    timing.secondsLate = std::max<ClockTime>(*timing.submitted - *own, 0);
  timing.extended |= trimmed(due).size() > 1;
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
