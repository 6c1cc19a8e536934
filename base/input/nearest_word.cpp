#include "base/input/nearest_word.hpp"

#include <strings.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace tumble {
namespace {

/// Levenshtein's distance, keeping one row of the table.
std::size_t editDistance(const std::string& from, const std::string& to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const bool same = strncasecmp(&letter, &to[j - 1], 1) == 0;
      const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (same ? 0 : 1)});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

}  // namespace

std::string nearestWord(const std::string& word, const std::vector<std::string>& candidates) {
  const auto distance = [&](const std::string& to) { return editDistance(word.substr(0, 64), to); };
  return candidates.empty() ? "" : *std::ranges::min_element(candidates, {}, distance);
}

}  // namespace tumble
