// Every check as an ordinary GoogleTest test, on a solution that is linked into this program.
#include "grader/engine/assignment/assignment.hpp"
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

class CheckAsTest : public testing::Test {
 public:
  explicit CheckAsTest(std::string id) : id_(std::move(id)) {}

  void TestBody() override {
    LinkedSolution solution;
    Trial trial{solution, Random(1, id_)};
    findCheck(defaultAssignment, id_)->run(trial);
  }

 private:
  std::string id_;
};

}  // namespace
}  // namespace tumble

int main(int count, char** words) {
  testing::InitGoogleTest(&count, words);
  for (const std::string& id : tumble::checkIds(tumble::defaultAssignment)) {
    testing::RegisterTest("checks", id.c_str(), nullptr, nullptr, __FILE__, __LINE__,
                          [id] { return new tumble::CheckAsTest(id); });
  }
  return RUN_ALL_TESTS();
}
