#include "grader/classroom/copying/detector.hpp"

#include <algorithm>
#include <cstdio>

#include "grader/system/process.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr const char* simProgram = "sim_c++";

/// Two people who each wrote a formula or two may well agree in every token. So a pair counts as at
/// least this long, which is about five tasks each.
constexpr double leastTokens = 1000;

}  // namespace

bool Detector::isInstalled() {
  return findProgram(simProgram).has_value();
}

void Detector::add(const std::string& text) {
  writeFile(folder_.path() / std::to_string(count_++), text);
}

std::vector<std::string> Detector::outputOf(std::vector<std::string> words) const {
  // Each file with each other one, and not with itself.
  words.insert(words.begin(), {simProgram, "-e", "-s", "-o", "output"});
  const Finished finished = run({words, folder_.path()}, 24 * 3600);
  if (finished.exitCode != 0) throw std::runtime_error("sim_c++ failed: " + finished.output);
  return split(readFile(folder_.path() / "output"), '\n');
}

std::map<TextPair, double> Detector::scores() const {
  std::vector<std::string> words{"-p", "-a", "-u"};
  for (std::size_t i = 0; i < count_; ++i) words.push_back(std::to_string(i));
  std::vector<double> tokens(count_);
  std::map<TextPair, double> shared;
  for (const std::string& line : outputOf(words)) {
    std::size_t one = 0, other = 0;
    double number = 0;
    if (std::sscanf(line.c_str(), "File %zu: %lf", &one, &number) == 2) tokens.at(one) = number;
    if (std::sscanf(line.c_str(), "%zu consists for %lf %% of %zu", &one, &number, &other) == 3) {
      shared[std::minmax(one, other)] += tokens.at(one) * number / 100;
    }
  }
  for (auto& [pair, score] : shared) {
    score /= std::max(tokens[pair.first] + tokens.at(pair.second), leastTokens);
  }
  return shared;
}

std::vector<SharedRun> Detector::runsOf(TextPair pair) const {
  std::vector<SharedRun> runs;
  for (const std::string& line :
       outputOf({"-n", "-T", std::to_string(pair.first), std::to_string(pair.second)})) {
    SharedRun found;
    std::size_t left = 0;
    if (std::sscanf(line.c_str(), "%zu: line %zu-%zu |%*u: line %zu-%zu [%zu]", &left,
                    &found.first.first, &found.first.second, &found.second.first,
                    &found.second.second, &found.tokens) != 6) {
      continue;
    }
    if (left != pair.first) std::swap(found.first, found.second);
    runs.push_back(found);
  }
  std::ranges::stable_sort(runs, std::greater(), &SharedRun::tokens);
  return runs;
}

}  // namespace tumble
