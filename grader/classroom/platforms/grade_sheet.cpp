#include "grader/classroom/platforms/grade_sheet.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "base/input/input_error.hpp"
#include "grader/classroom/platforms/class_list.hpp"
#include "grader/classroom/platforms/worksheet.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// The gradebook of Canvas, Blackboard or Brightspace, or GitHub Classroom's roster.
class ExportedGradebook : public GradeSheet {
 public:
  ExportedGradebook(const SheetExport& exported, Platform platform, const std::string& title)
      : name_(exported.name),
        list_(exported.bytes, exported.name),
        platform_(platform),
        heading_(title) {
    if (list_.platform() != platform) {
      throw InputError(
          "{}:1: these are not the headings of an export from {}, which the download is from",
          name_, platformName(platform));
    }
    const std::vector<std::size_t> all = list_.gradeColumns();
    column_ = all.size() == 1 && !list_.columnFor(title) ? all[0] : list_.columnFor(title);
    if (column_) heading_ = list_.heading(*column_);
    if (column_ || all.empty()) return;
    std::string headings;
    for (const std::size_t column : all) headings += "\n  " + list_.heading(column);
    throw InputError(
        "{}:1: no one column is called '{}'; set `column` in settings.toml to one of:{}", name_,
        title, headings);
  }

  std::vector<std::string> match(std::vector<Submission>& submissions) override {
    std::map<std::size_t, int> claims;
    for (const Submission& submission : submissions) {
      for (const std::size_t row : rowsFor(submission)) ++claims[row];
    }
    std::vector<std::string> unmatched, warnings;
    for (Submission& submission : submissions) {
      const std::vector<std::size_t> rows = rowsFor(submission);
      if (rows.empty() || std::ranges::any_of(rows, [&](auto row) { return claims[row] > 1; })) {
        // One with no id that the platform takes has been flagged already.
        if (std::ranges::count(submission.flags, "not_uploaded", &Flag::kind) > 0) continue;
        submission.flags.push_back(
            {"not_uploaded", rows.empty() ? "no one row of the sheet is theirs"
                                          : "another submission fits the same row of the sheet"});
        unmatched.push_back(submission.student.id);
        continue;
      }
      rows_[submission.student.id] = rows;
      submission.people.clear();
      for (const std::size_t row : rows) {
        submission.people.push_back({list_.people()[row].id, list_.people()[row].name});
        if (const auto share = typedShare(row)) submission.platformShares.push_back(*share);
      }
    }
    if (rows_.empty() && !unmatched.empty())
      throw InputError(name_ + ": no row fits any submission");
    warnOf("Submissions that fit no one row of the sheet are left out of it", unmatched, warnings);
    return warnings;
  }

  void fill(const Result& result) override {
    if (!rows_.contains(result.student.id) || !result.score || result.provisional) return;
    for (const std::size_t row : rows_.at(result.student.id)) {
      if (hasFlag(result, "platform_grade") && typedShare(row)) continue;
      grades_[row] = gradeOutOf(maximum().value_or(result.maxScore), result);
    }
  }

  std::string csv() const override { return list_.upload(heading_, grades_); }
  std::string fileName() const override {
    return lowerCase(split(platformName(platform_), ' ')[0]) + ".csv";
  }
  std::optional<double> maximum() const override {
    return column_ ? list_.maximumOf(*column_) : std::nullopt;
  }

 private:
  /// Brightspace's download has no id that its gradebook has. Canvas's names one member of a group.
  std::vector<std::size_t> rowsFor(const Submission& submission) const {
    std::vector<std::size_t> rows = platform_ == Platform::Brightspace
                                        ? list_.withName(submission.student.name)
                                        : list_.withKey(submission.student.id);
    if (rows.size() > 1) {
      std::erase_if(rows, [&](std::size_t row) {
        return lowerCase(list_.people()[row].id) != lowerCase(submission.student.id);
      });
    }
    if (rows.size() != 1) return {};
    const std::string& group = list_.people()[rows[0]].group;
    for (std::size_t row = 0; row < list_.people().size() && !group.empty(); ++row) {
      if (row != rows[0] && list_.people()[row].group == group) rows.push_back(row);
    }
    return rows;
  }

  std::optional<double> typedShare(std::size_t row) const {
    const std::string cell = lowerCase(trimmed(column_ ? list_.people()[row].cells[*column_] : ""));
    // Blackboard's words for work that waits.
    if (cell.empty() || cell == "-" || cell.starts_with("needs ") || cell == "in progress")
      return {};
    const std::optional<double> grade = gradeIn(cell), most = maximum();
    return grade && most ? *grade / *most : unknownShare;
  }

  std::string name_;
  ClassList list_;
  Platform platform_;
  std::string heading_;
  std::optional<std::size_t> column_;
  std::map<std::string, std::vector<std::size_t>> rows_;
  std::map<std::size_t, double> grades_;
};

/// What an export would say, as far as the download tells. Empty if that is not enough.
std::string listFromDownload(const std::vector<Submission>& submissions, Platform platform) {
  std::string rows;
  for (const Submission& submission : submissions) {
    const auto& [id, name] = submission.student;
    if (submission.platform != platform) continue;
    if (platform == Platform::Canvas && isAllDigits(id)) rows += csvLine({name, id, ""});
    if (platform == Platform::Blackboard) rows += csvLine({name, id});
    if (platform == Platform::GitHub) rows += csvLine({id});
  }
  if (rows.empty()) return {};
  return (platform == Platform::Canvas       ? "Student,ID,Section\n"
          : platform == Platform::Blackboard ? "Last Name,Username\n"
                                             : "github_username\n") +
         rows;
}

}  // namespace

std::unique_ptr<GradeSheet> openGradeSheet(const std::optional<SheetExport>& exported,
                                           const std::vector<Submission>& submissions,
                                           const std::string& column) {
  std::set<Platform> platforms;
  for (const Submission& submission : submissions) platforms.insert(submission.platform);
  if (exported && platforms.contains(Platform::Moodle))
    return std::make_unique<Worksheet>(exported->bytes, exported->name);
  for (const Platform platform :
       {Platform::Canvas, Platform::Blackboard, Platform::Brightspace, Platform::GitHub}) {
    if (!platforms.contains(platform)) continue;
    const SheetExport sheet =
        exported.value_or(SheetExport{listFromDownload(submissions, platform), "the download"});
    if (exported || !sheet.bytes.empty())
      return std::make_unique<ExportedGradebook>(sheet, platform, column);
  }
  return exported ? std::make_unique<Worksheet>(exported->bytes, exported->name) : nullptr;
}

double gradeOutOf(double maximum, const Result& result) {
  if (result.maxScore <= 0) return 0;
  return std::min(std::round(result.score.value_or(0) / result.maxScore * maximum * 1e5) / 1e5,
                  maximum);
}

bool hasFlag(const Result& result, const std::string& kind) {
  return std::ranges::count(result.attention, kind, &Flag::kind) > 0;
}

std::optional<double> gradeIn(const std::string& cell) {
  const std::string text = withReplaced(trimmed(cell), ",", ".");
  if (text.find_first_not_of("0123456789.") != std::string::npos) return {};
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return {};
  return value;
}

void warnOf(const char* what, std::vector<std::string> names, std::vector<std::string>& warnings) {
  const std::size_t count = names.size();
  if (count == 0) return;
  names.resize(std::min<std::size_t>(count, 10));
  warnings.push_back(fmt::format("{} ({}): {}{}", what, count, join(names, ", "),
                                 count > names.size() ? ", …" : "."));
}

}  // namespace tumble
