#include "grader/classroom/reports/class_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "grader/classroom/reports/flag_kinds.hpp"
#include "grader/classroom/reports/page.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::string rowOf(const Result& result, const Result& reference) {
  const auto cell = [&](const PartResult& part) { return pageText(pointsCell(result, part.id)); };
  std::vector<std::string> scenes;
  for (const Clip& clip : result.clips) {
    if (!clip.ownScene) scenes.push_back(clip.scene);
  }
  return fillTemplate(
      "class_row.html",
      PageFields{
          {"id", pageText(result.student.id)},
          {"name", pageText(result.student.name)},
          {"folder", pageLink(result.student.id)},
          {"scenes", join(scenes, " ")},
          {"status", result.provisional ? "provisional" : inWords(statusName(result.status))},
          {"flagged", needsPerson(result)},
          {"score", pageText(result.score ? showPoints(*result.score) : "")},
          {"parts", pageList(reference.parts, cell)}});
}

PageList histogramOf(const std::vector<double>& scores, double maxScore) {
  constexpr std::size_t bins = 11;  // full marks have a bar of their own
  std::array<int, bins> counts{};
  for (const double score : scores) {
    ++counts.at(static_cast<std::size_t>(std::clamp(10 * score / maxScore + 1e-9, 0.0, 10.0)));
  }
  PageList bars;
  for (std::size_t i = 0; i < bins; ++i) {
    const double from = maxScore * static_cast<double>(i) / 10;
    bars.push_back(PageFields{{"label", fmt::format("{:.3g}{}", from, i + 1 < bins ? "+" : "")},
                              {"count", std::to_string(counts.at(i))},
                              {"share", pageShare(counts.at(i), std::ranges::max(counts))}});
  }
  return bars;
}

/// The markup of the mistakes from place `from` up to `to`.
PageValue mistakeItems(const PageList& mistakes, std::size_t from, std::size_t to) {
  std::string items;
  for (std::size_t i = from; i < std::min(to, mistakes.size()); ++i) {
    items += fillTemplate("class_mistake.html", mistakes[i]);
  }
  return items.empty() ? PageValue(false) : PageValue(items);
}

PageList passRates(std::map<std::string, int> passes, std::map<std::string, int> runs,
                   const Result& reference) {
  return pageList(reference.checks, [&](const CheckResult& check) {
    return PageFields{{"id", check.id},
                      {"passed", std::to_string(passes[check.id])},
                      {"runs", std::to_string(runs[check.id])},
                      {"tried", runs[check.id] > 0},
                      {"share", pageShare(passes[check.id], runs[check.id])}};
  });
}

PageList flagGroups(const std::map<std::string, std::vector<std::string>>& entriesByFlag) {
  PageList groups;
  for (const FlagKind& kind : flagKinds()) {
    const auto entries = entriesByFlag.find(std::string(kind.kind));
    if (entries == entriesByFlag.end()) continue;
    groups.push_back(PageFields{{"heading", kind.heading},
                                {"advice", pageSentence(kind.advice)},
                                {"grave", kind.bearsOnMark},
                                {"open", kind.bearsOnMark && entries->second.size() <= 12},
                                {"count", std::to_string(entries->second.size())},
                                {"entries", join(entries->second, "")}});
  }
  return groups;
}

}  // namespace

std::string pointsCell(const Result& result, const std::string& partId) {
  const auto part = std::ranges::find(result.parts, partId, &PartResult::id);
  return result.score && part != result.parts.end() ? showPoints(part->score) : "";
}

bool needsPerson(const Result& result) {
  return std::ranges::any_of(flagKinds(), [&](const FlagKind& kind) {
    return kind.bearsOnMark && std::ranges::count(result.attention, kind.kind, &Flag::kind) > 0;
  });
}

void ClassPage::add(const Result& result) {
  ++students_;
  needingPerson_ += needsPerson(result) ? 1 : 0;
  rows_ += rowOf(result, reference_);
  for (const Flag& flag : result.attention) {
    entriesByFlag_[flag.kind].push_back(fillTemplate(
        "class_flag.html", PageFields{{"link", pageLink(result.student.id + "/report.html")},
                                      {"name", pageText(result.student.name)},
                                      {"text", pageText(shortened(flag.text, 400))}}));
  }
  if (!result.score) return;
  scores_.insert(*result.score);
  for (const CheckResult& check : result.checks) {
    const bool passed = check.status == CheckStatus::Passed;
    passesByCheck_[check.id] += passed ? 1 : 0;
    runsByCheck_[check.id] += passed || check.fellShort() ? 1 : 0;
  }
  mistakes_.add(result);
  losses_.add(result);
}

std::string ClassPage::html(const std::vector<std::string>& warnings,
                            const std::vector<std::string>& files) const {
  const std::vector<double> scores(scores_.begin(), scores_.end());
  const std::size_t count = scores.size();
  const auto shown = [](double value) { return showPoints(std::round(10 * value) / 10); };
  const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
  constexpr std::size_t commonest = 8;
  constexpr std::size_t listed = 100;
  const PageList mistakes = mistakes_.ranked(assignment_);
  const PageFields fields{
      {"marked", std::to_string(count)},
      {"mean", count > 0 ? shown(sum / static_cast<double>(count)) : "–"},
      {"median", count > 0 ? shown((scores[(count - 1) / 2] + scores[count / 2]) / 2) : "–"},
      {"bars", histogramOf(scores, std::max(reference_.maxScore, 1e-9))},
      {"style", templateText("page.css") + templateText("class.css")},
      {"script", "\"use strict\";\n" + templateText("plain_letters.js") + templateText("class.js")},
      {"assignment", pageText(assignment_.fullTitle())},
      {"students", std::to_string(students_)},
      {"needingPerson", std::to_string(needingPerson_)},
      {"outOf", showPoints(reference_.maxScore)},
      {"warnings", pageList(warnings, pageText)},
      {"files", pageList(files, pageText)},
      {"flags", flagGroups(entriesByFlag_)},
      {"parts", pageList(reference_.parts, [](const auto& part) { return pageText(part.id); })},
      {"rows", rows_},
      {"mistakes", mistakeItems(mistakes, 0, commonest)},
      {"rarer", mistakeItems(mistakes, commonest, listed)},
      {"unlisted",
       pageText(mistakes.size() > listed ? std::to_string(mistakes.size() - listed) : "")},
      {"losses", losses_.ranked(assignment_)},
      {"checks", passRates(passesByCheck_, runsByCheck_, reference_)},
      {"hasScenes", !reference_.clips.empty()},
      {"scenes", pageList(reference_.clips, [](const Clip& clip) { return pageText(clip.scene); })},
      {"reference", pageLink(reference_.student.id)}};
  return fillTemplate("class.html", fields);
}

}  // namespace tumble
