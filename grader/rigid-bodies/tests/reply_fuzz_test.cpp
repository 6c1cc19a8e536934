// A solution can send any numbers at all. They may cost it a check, but must not harm the grader,
// and must not pass for a fault of the grader, which would leave the student without a mark.
#include <dlfcn.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <random>

#include "base/link/protocol.hpp"
#include "grader/engine/marks/attempt.hpp"
#include "grader/engine/marks/marker.hpp"
#include "grader/engine/scenes/playback.hpp"
#include "grader/engine/worker/local_connection.hpp"

namespace tumble {
namespace {

/// Passes on the reference's replies, but damages one of the first few.
class DamagingConnection : public Connection {
 public:
  DamagingConnection(EntryPoint answer, std::uint64_t seed) : answer_(answer), random_(seed) {
    soundReplies_ = below(4);
  }

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }

  Packet exchange(const Packet& request) override {
    // By now the damage has had its effect, and a whole simulation would only take time.
    if (++replies_ > soundReplies_ + 6) throw garbled();
    std::size_t size = 0;
    const double* numbers = answer_(request.numbers().data(), request.numbers().size(), &size);
    std::vector<double> reply(numbers, numbers + size);
    if (replies_ == soundReplies_ + 1) damage(reply);
    return Packet(reply);
  }

  void damage(std::vector<double>& reply) {
    constexpr std::array<double, 12> odd{0, 1, 2, 3, -1, 0.5, 255, 1e9, 1e19, 1e308, NAN, INFINITY};
    // Counts and tags are near the start.
    const std::size_t at =
        below(below(2) == 0 ? reply.size() : std::min<std::size_t>(reply.size(), 4));
    const std::size_t kind = below(6);
    if (kind == 0) return reply.resize(at);
    if (kind == 1) reply.resize(reply.size() + 64, 1);
    reply[at] = kind == 2 ? reply[at] - 1 : odd.at(below(odd.size()));
  }

  EntryPoint answer_;
  std::mt19937_64 random_;
  std::size_t soundReplies_ = 0;
  std::size_t replies_ = 0;
};

class ReplyFuzz : public ::testing::Test {
 protected:
  ReplyFuzz() {
    Progress silent(false);
    const Solution reference = readSolution(assignment.referenceFolder(), assignment);
    const Build build = marker.builder().build(reference, 2, silent);
    answer = reinterpret_cast<EntryPoint>(
        dlsym(dlopen(build.library.c_str(), RTLD_NOW | RTLD_LOCAL), entryPointName));
  }

  Marker marker{defaultAssignment, {}, Profile::Check};
  const Assignment& assignment = marker.assignment();
  EntryPoint answer = nullptr;
};

TEST_F(ReplyFuzz, NoReplyIsAFaultOfTheGrader) {
  std::uint64_t seed = 0;
  for (const RubricItem& item : marker.rubric().items) {
    for (int round = 0; round < 100; ++round) {
      DamagingConnection connection(answer, ++seed);
      const Attempt attempt = attemptCheck(assignment, item.check, defaultSeed, connection);
      if (attempt.status != CheckStatus::GraderFault) continue;
      ADD_FAILURE() << item.check << ", damage " << seed << ": " << attempt.message;
      break;
    }
  }
}

TEST_F(ReplyFuzz, APictureHasContactsOnlyIfTheyAreAskedFor) {
  const TomlTable scene = TomlTable::parse(
      "plane = [{}]\nbody = [{ name = 'ball', sphere = 1, position = [0, 0.99, 0] }]", "rest");
  Progress silent(false);
  const Solution reference = readSolution(assignment.referenceFolder(), assignment);
  LocalConnection connection(marker.builder().build(reference, 2, silent).library);
  for (const bool wanted : {false, true}) {
    const std::unique_ptr<Playback> playback = openScene(scene);
    playback->start(connection, {.contacts = wanted});
    std::vector<Figure::Kind> kinds;
    for (const Figure& mark : playback->picture().contacts) kinds.push_back(mark.kind);
    const std::vector<Figure::Kind> pointAndNormal{Figure::Kind::Point, Figure::Kind::Arrow};
    EXPECT_EQ(kinds, wanted ? pointAndNormal : std::vector<Figure::Kind>());
  }
}

TEST_F(ReplyFuzz, AnyReplyLeavesASceneWithAPicture) {
  const TomlTable scene = TomlTable::readFile(assignment.sceneFile("pendulum"));
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    DamagingConnection connection(answer, seed);
    const std::unique_ptr<Playback> playback = openScene(scene);
    playback->start(connection, {.drawing = true, .contacts = true});
    for (int frame = 1; frame < 5; ++frame) {
      playback->advanceTo(frame / 30.0);
      EXPECT_EQ(playback->picture().failure.empty(), playback->failure().empty()) << seed;
    }
  }
}

}  // namespace
}  // namespace tumble
