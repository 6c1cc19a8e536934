#include "grader/engine/marks/gtest_runner.hpp"

#include <gmock/gmock.h>

#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// A verdict may hang on other checks, which GoogleTest knows nothing of. So the solution is marked
/// first, and a check that earns nothing fails before its body runs.
class VerdictListener : public testing::EmptyTestEventListener {
 public:
  VerdictListener(const Marker& marker, Solution solution, MarkingOptions options)
      : marker_(marker), solution_(std::move(solution)), options_(std::move(options)) {
    const std::string& assignment = marker.assignment().name;
    for (const std::string& id : checkIds(assignment)) {
      const RubricItem* item = marker.rubric().find(id);
      for (const auto* test : findCheck(assignment, id)->tests)
        ids_[test] = item != nullptr ? item->check : id;
    }
  }

  void OnTestProgramStart(const testing::UnitTest& /*tests*/) override {
    std::set<std::string> wanted;
    for (const auto& [test, id] : ids_) {
      if (test->should_run() && marker_.rubric().find(id) != nullptr) wanted.insert(id);
    }
    Progress quiet(false);
    build_ = marker_.builder().build(solution_, options_.jobs, quiet);
    if (wanted.empty()) return;
    const std::string& first = *wanted.begin();
    options_.only.assign(first.begin(), std::ranges::mismatch(first, *wanted.rbegin()).in1);
    result_ = marker_.mark(solution_, build_, options_, quiet);
  }

  void OnTestStart(const testing::TestInfo& test) override {
    const std::string id = ids_.contains(&test) ? ids_.at(&test) : "";
    worker_.emplace(marker_.workerFor(build_, marker_.rubric().checkCpuSeconds));
    Trial::running() = &trial_.emplace(Trial{*worker_, Random(options_.seed, id)});
    const auto check = std::ranges::find(result_.checks, id, &CheckResult::id);
    if (check == result_.checks.end()) return;
    if (check->status != CheckStatus::Passed) {
      const std::string advice = join(adviceOn(*check), "\n");
      GTEST_FAIL_AT(test.file(), test.line())
          << fmt::format("{} {}: {}\n{}{}\nagain: {}", id, statusName(check->status), check->place,
                         check->message, advice.empty() ? "" : "\n" + advice, check->again);
    } else if (marker_.attempt(id, build_, options_).status != CheckStatus::Passed) {
      GTEST_SKIP() << id << " earns its points, but only with other tasks' faults taken out";
    }
  }

 private:
  const Marker& marker_;
  Solution solution_;
  MarkingOptions options_;
  std::map<const testing::TestInfo*, std::string> ids_;
  Build build_;
  Result result_;
  std::optional<WorkerConnection> worker_;
  std::optional<Trial> trial_;
};

}  // namespace

bool takeGoogleTestFlags(int& count, char** words) {
  const auto isFlag = [](std::string_view word) { return word.starts_with("--gtest_"); };
  if (std::none_of(words, words + count, isFlag)) return false;
  testing::InitGoogleMock(&count, words);
  return true;
}

bool runAsGoogleTests(const Marker& marker, const Solution& solution,
                      const MarkingOptions& options) {
  auto listener = std::make_unique<VerdictListener>(marker, solution, options);
  testing::UnitTest::GetInstance()->listeners().Append(listener.get());
  const bool passed = RUN_ALL_TESTS() == 0;
  testing::UnitTest::GetInstance()->listeners().Release(listener.get());
  return passed;
}

}  // namespace tumble
