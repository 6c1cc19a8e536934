// Runs SIM, from Debian's similarity-tester. It finds runs of tokens that two files share, whatever
// their names, layout and comments are.
#pragma once

#include <map>
#include <vector>

#include "grader/system/files.hpp"

namespace tumble {

/// Two of the texts, by their places. The first is the smaller.
using TextPair = std::pair<std::size_t, std::size_t>;

struct SharedRun {
  std::pair<std::size_t, std::size_t> first, second;  ///< the first and last line in each, from 1
  std::size_t tokens = 0;
};

/// Everything here throws std::runtime_error if SIM fails.
class Detector {
 public:
  static bool isInstalled();

  explicit Detector(const fs::path& parent) : folder_(parent) {}

  void add(const std::string& text);

  /// The share of each pair's tokens that both have, from 0 to 1. Pairs with none are left out.
  std::map<TextPair, double> scores() const;

  /// The longest first.
  std::vector<SharedRun> runsOf(TextPair pair) const;

 private:
  std::vector<std::string> outputOf(std::vector<std::string> words) const;

  ScratchFolder folder_;
  std::size_t count_ = 0;
};

}  // namespace tumble
