#include "grader/engine/worker/hang_watch.hpp"

#include "grader/system/source_text.hpp"

namespace tumble {
namespace {

using Places = std::vector<std::string>;

/// The places that nine samples in ten have, in the order of a sample. An optimiser gives a few
/// instructions of a loop to lines outside it.
Places sharedBy(const std::vector<Places>& samples) {
  Places shared;
  for (const Places& sample : samples) {
    for (const std::string& place : sample) {
      const auto has = [&](const Places& other) { return std::ranges::count(other, place) > 0; };
      if (10 * std::ranges::count_if(samples, has) < 9 * std::ssize(samples)) continue;
      if (!has(shared)) shared.push_back(place);
    }
  }
  return shared;
}

/// Whether `deeper` has all the lines of `sample`, and more within them. Debug information does not
/// lead back from every inlined instruction to the solution's line, so the shorter tells less.
bool continues(const std::vector<SourceLine>& deeper, const std::vector<SourceLine>& sample) {
  return deeper.size() > sample.size() && deeper.front().number > 0 &&
         std::equal(sample.rbegin(), sample.rend(), deeper.rbegin());
}

}  // namespace

Places HangWatch::loopsAround(const std::vector<std::vector<SourceLine>>& samples) const {
  std::map<std::string, std::vector<LoopText>> loopsByFile;  // the inner before the outer
  std::vector<Places> loops;
  std::vector<Places> lines;
  for (const std::vector<SourceLine>& sample : samples) {
    const auto goesDeeper = [&](const auto& other) { return continues(other, sample); };
    if (sample.empty() || sample.front().number == 0 || std::ranges::any_of(samples, goesDeeper)) {
      continue;
    }
    loops.emplace_back();
    lines.emplace_back();
    for (const SourceLine& line : sample) {
      if (line.number == 0 || !sources_.contains(line.file)) continue;
      lines.back().push_back(line.text());
      const auto [entry, isNew] = loopsByFile.try_emplace(line.file);
      if (isNew) {
        entry->second = loopsIn(sources_.at(line.file));
        std::ranges::reverse(entry->second);
      }
      for (const LoopText& loop : entry->second) {
        const bool isAround = loop.firstLine <= line.number && line.number <= loop.lastLine;
        if (!isAround || loop.overRange) continue;
        loops.back().push_back(SourceLine{line.file, loop.firstLine}.text());
      }
    }
  }
  Places found = sharedBy(loops);
  if (!found.empty()) return found;
  found = sharedBy(lines);
  if (found.empty() && !lines.empty()) found = lines.front();
  found.resize(std::min<std::size_t>(found.size(), 1));
  return found;
}

void HangWatch::record(const Hang& hang, double seconds) {
  const std::lock_guard lock(mutex_);
  secondsSpent_ = secondsSpent_ + seconds;
  if (!hang.loops.empty()) hangs_.emplace(hang.loops.front(), hang);
}

std::optional<HangWatch::Hang> HangWatch::recall(const Places& loops) const {
  const std::lock_guard lock(mutex_);
  for (const std::string& loop : loops) {
    if (!hangs_.contains(loop)) continue;
    Hang hang = hangs_.at(loop);
    std::erase_if(hang.loops,
                  [&](const auto& each) { return std::ranges::count(loops, each) == 0; });
    return hang;
  }
  return {};
}

}  // namespace tumble
