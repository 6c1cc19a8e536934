// GoogleTest's own runner takes one test at a time, once in a process. Marking runs each test for
// every submission, several at once, so the steps of a test are taken here instead.
#include "grader/engine/checks/trial.hpp"

#include <gtest/gtest-spi.h>

#include <mutex>
#include <utility>

#include "grader/engine/checks/counted_assertions.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using testing::Test;
using testing::TestInfo;
using testing::TestSuite;

struct TestSteps {
  testing::internal::TestFactoryBase* const TestInfo::*factory;
  void (*TestSuite::*setUpSuite)();
  void (*TestSuite::*tearDownSuite)();
  void (Test::*setUp)();
  void (Test::*body)();
  void (Test::*tearDown)();
};

// Those steps are private, but the language lets an explicit instantiation name any member.
TestSteps testSteps();
template <auto... members>
struct StepsOf {
  friend TestSteps testSteps() { return {members...}; }
};
template struct StepsOf<&TestInfo::factory_, &TestSuite::set_up_tc_, &TestSuite::tear_down_tc_,
                        &Test::SetUp, &Test::TestBody, &Test::TearDown>;

/// While it lasts, `trial` is this thread's and gets the results of its assertions.
class TrialReporter : public testing::ScopedFakeTestPartResultReporter {
 public:
  explicit TrialReporter(Trial& trial)
      : ScopedFakeTestPartResultReporter(INTERCEPT_ONLY_CURRENT_THREAD, nullptr), trial_(trial) {}
  ~TrialReporter() override { Trial::running() = outer_; }

  void ReportTestPartResult(const testing::TestPartResult& result) override {
    ++assertionCount();
    if (result.passed()) return;
    if (!trial_.failure) {
      trial_.skipped = result.skipped();
      trial_.failure = result.skipped() ? result.summary() : inWords(result.summary());
    }
    if (!trial_.holding || !result.nonfatally_failed()) throw CheckEnded();
  }

 private:
  /// A comparison speaks for itself, so GoogleTest's quote of the check's source is left out.
  std::string inWords(const std::string& summary) {
    const std::string quoted = "(" + trial_.complaint + ")\nExpected: true";
    const std::size_t at = summary.find(quoted);
    // Newer versions of GoogleTest end a summary with a line break.
    if (at != std::string::npos)
      return trimmed(trial_.complaint + summary.substr(at + quoted.size()));
    trial_.cause.clear();
    return trimmed(trial_.inputs() + "\n" + summary);
  }

  Trial& trial_;
  Trial* outer_ = std::exchange(Trial::running(), &trial_);
};

const TestSuite& suiteOf(const TestInfo& test) {
  const testing::UnitTest& registry = *testing::UnitTest::GetInstance();
  int i = 0;
  while (registry.GetTestSuite(i)->name() != std::string(test.test_suite_name())) ++i;
  return *registry.GetTestSuite(i);
}

}  // namespace

std::size_t& assertionCount() {
  thread_local std::size_t count = 0;
  return count;
}

Trial*& Trial::running() {
  thread_local Trial* trial = nullptr;
  return trial;
}

Trial& Trial::current() {
  if (running() == nullptr) throw std::logic_error("only a running check can reach the solution");
  return *running();
}

void runTest(const TestInfo& test, Trial& trial) {
  const TestSteps steps = testSteps();
  const auto setUpSuite = suiteOf(test).*steps.setUpSuite;
  const auto tearDownSuite = suiteOf(test).*steps.tearDownSuite;
  // A parameter, and what a suite sets up, are static members. Each run has them to itself, so that
  // one submission's answers never reach another's mark.
  static std::mutex statics;
  std::unique_lock alone(statics, std::defer_lock);
  if (test.value_param() != nullptr || setUpSuite != nullptr || tearDownSuite != nullptr)
    alone.lock();

  const TrialReporter reporter(trial);
  std::exception_ptr thrown;
  const auto take = [&](const auto& step) {
    try {
      step();
    } catch (const CheckEnded&) {
      // The trial has the reason.
    } catch (...) {
      if (!thrown && !trial.failure) thrown = std::current_exception();
    }
  };
  // A fixture saves GoogleTest's flags when it is made, and writes them back at its end.
  static std::mutex flags;
  std::unique_ptr<Test> fixture;
  assertionCount() = 0;
  take([&] {
    if (setUpSuite != nullptr) setUpSuite();
    std::unique_lock lock(flags);
    fixture.reset((test.*steps.factory)->CreateTest());
    lock.unlock();
    (*fixture.*steps.setUp)();
    (*fixture.*steps.body)();
  });
  if (fixture) take([&] { (*fixture.*steps.tearDown)(); });
  trial.holding = true;  // nothing may be thrown out of a destructor
  if (const std::lock_guard lock(flags); fixture) fixture.reset();
  trial.holding = false;
  if (tearDownSuite != nullptr) take(tearDownSuite);
  if (thrown) std::rethrow_exception(thrown);
  if (assertionCount() == 0) throw std::logic_error("this check asserted nothing");
}

}  // namespace tumble
