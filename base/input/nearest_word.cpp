#include "base/input/nearest_word.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace tumble {
namespace {

bool sameLetter(unsigned char a, unsigned char b) {
  return std::tolower(a) == std::tolower(b);
}

/// Levenshtein's distance, keeping one row of the table.
std::size_t editDistance(const std::string& from, const std::string& to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const bool same =
          sameLetter(static_cast<unsigned char>(letter), static_cast<unsigned char>(to[j - 1]));
      const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (same ? 0 : 1)});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

}  // namespace

std::string nearestWord(const std::string& word, const std::vector<std::string>& candidates) {
  const std::string start = word.substr(0, 64);
  std::string nearest;
  std::size_t least = std::string::npos;
  for (const std::string& candidate : candidates) {
    const std::size_t distance = editDistance(start, candidate);
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

}  // namespace tumble
