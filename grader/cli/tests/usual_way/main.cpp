// Every check as an ordinary GoogleTest test, on a solution that is linked into this program.
#include "grader/engine/checks/check.hpp"

extern "C" const double* tumbleAnswer(const double* request, std::size_t size,
                                      std::size_t* replySize);

namespace tumble {
namespace {

class LinkedSolution : public Connection {
  Packet exchange(const Packet& request) override {
    std::size_t size = 0;
    const double* reply = tumbleAnswer(request.numbers().data(), request.numbers().size(), &size);
    return Packet({reply, reply + size});
  }
};

class TrialListener : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo& test) override {
    Trial::running() = &trial_.emplace(Trial{solution_, Random(1, test.name())});
  }

  LinkedSolution solution_;
  std::optional<Trial> trial_;
};

}  // namespace
}  // namespace tumble

int main(int count, char** words) {
  testing::InitGoogleTest(&count, words);
  testing::UnitTest::GetInstance()->listeners().Append(new tumble::TrialListener);
  return RUN_ALL_TESTS();
}
