#include "grader/classroom/copying/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/classroom/grading/results_folder.hpp"
#include "grader/classroom/reports/page.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr std::size_t pairsShown = 50;
constexpr std::size_t runsShown = 25;

std::string linesOf(const std::vector<std::string>& lines,
                    std::pair<std::size_t, std::size_t> range) {
  // The name of the file, and the line within it, come from the nearest heading above.
  std::size_t heading = std::min(range.first, lines.size()) - 1;
  while (heading > 0 && !lines[heading].starts_with("// ==== ")) --heading;
  std::string text = fmt::format("{}, line {}\n", lines[heading], range.first - 1 - heading);
  for (std::size_t i = range.first; i <= std::min(range.second, lines.size()); ++i) {
    text += lines[i - 1] + "\n";
  }
  return text;
}

std::string labelOf(const Student& author) {
  return author.id == author.name ? author.id : author.name + " (" + author.id + ")";
}

}  // namespace

ClassComparison::ClassComparison(const Assignment& assignment, const fs::path& parent)
    : assignment_(assignment), detector_(parent) {
  addSource({referenceId, "The reference"},
            readSolution(assignment.referenceFolder(), assignment).files);
}

void ClassComparison::addSource(const Student& author, const FileTree& files) {
  Listing listing(files, kit_);
  detector_.add(listing.own);
  works_.push_back({author, true, std::move(listing.lines)});
}

void ClassComparison::add(const Student& student, const FileTree& files,
                          const std::vector<CheckResult>& checks) {
  addSource(student, files);
  works_.back().isSource = false;
  checked_ += checks.empty() ? 0U : 1U;
  for (const CheckResult& check : checks) {
    if (check.status != CheckStatus::Failed) continue;
    wrongAnswers_[{check.id, trimmed(check.message)}].push_back(works_.size() - 1);
  }
}

std::vector<ClassComparison::Pair> ClassComparison::rankedPairs() const {
  std::map<TextPair, Pair> pairs;
  if (Detector::isInstalled()) {
    for (const auto& [works, score] : detector_.scores()) pairs[works].score = score;
  }
  // An answer is rare if only two gave it or, in a large class, one in twenty.
  for (const auto& [answer, works] : wrongAnswers_) {
    if (works.size() > std::max<std::size_t>(2, checked_ / 20)) continue;
    for (std::size_t i = 0; i < works.size(); ++i) {
      for (std::size_t j = i + 1; j < works.size(); ++j) {
        pairs[{works[i], works[j]}].rareAnswers.push_back(
            fmt::format("{}, given by {} of {}:\n{}", answer.first, works.size(), checked_,
                        shortened(join(lastLines(answer.second, 3), "\n"), 600)));
      }
    }
  }
  std::vector<Pair> ranked;
  for (auto& [works, pair] : pairs) {
    // A student comes before a source.
    pair.works = works_[works.first].isSource ? TextPair(works.second, works.first) : works;
    if (!works_[pair.works.first].isSource) ranked.push_back(std::move(pair));
  }
  std::ranges::stable_sort(ranked, std::greater(), [](const Pair& pair) {
    return std::pair(pair.score, pair.rareAnswers.size());
  });
  return ranked;
}

std::string ClassComparison::sideBySide(const Pair& pair) const {
  const Work& a = works_[pair.works.first];
  const Work& b = works_[pair.works.second];
  std::vector<SharedRun> runs =
      pair.score > 0 ? detector_.runsOf(pair.works) : std::vector<SharedRun>();
  runs.resize(std::min(runs.size(), runsShown));
  const auto runFields = [&](const SharedRun& shared) {
    return PageFields{{"tokens", std::to_string(shared.tokens)},
                      {"left", pageText(linesOf(a.lines, shared.first))},
                      {"right", pageText(linesOf(b.lines, shared.second))}};
  };
  const auto answers = static_cast<double>(pair.rareAnswers.size());
  return fillTemplate(
      "similar_pair.html",
      PageFields{{"a", pageText(labelOf(a.author))},
                 {"b", pageText(labelOf(b.author))},
                 {"percent", fmt::format("{:.0f}%", 100 * pair.score)},
                 {"rare", pageText(answers > 0 ? pageCount(answers, "rare wrong answer") : "")},
                 {"answers", pageList(pair.rareAnswers, pageText)},
                 {"runs", pageList(runs, runFields)}});
}

void ClassComparison::write(const fs::path& folder,
                            const std::vector<std::string>& warnings) const {
  const std::vector<Pair> pairs = rankedPairs();
  std::string csv = "a,b,score\n";
  std::string alike, others;
  std::size_t othersShown = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const Pair& pair = pairs[i];
    csv += fmt::format("{},{},{:.3f}\n", csvField(works_[pair.works.first].author.id),
                       csvField(works_[pair.works.second].author.id), pair.score);
    if (i < pairsShown) {
      alike += sideBySide(pair);
    } else if (!pair.rareAnswers.empty() && othersShown++ < pairsShown) {
      others += sideBySide(pair);
    }
  }
  writeFile(folder / "pairs.csv", csv);
  const double median = pairs.empty() ? 0 : pairs[pairs.size() / 2].score;
  writeFile(folder / "index.html",
            fillTemplate("similarity.html",
                         PageFields{{"style", templateText("page.css")},
                                    {"assignment", assignment_.title},
                                    {"warnings", pageList(warnings, pageText)},
                                    {"median", fmt::format("{:.0f}%", 100 * median)},
                                    {"alike", alike.empty() ? PageValue(false) : alike},
                                    {"others", others.empty() ? PageValue(false) : others}}));
}

}  // namespace tumble
