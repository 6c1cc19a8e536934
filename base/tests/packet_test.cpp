#include <gtest/gtest.h>

#include <random>

#include "base/rigid-bodies/service/fields.hpp"

namespace tumble {

struct Waypoints {
  std::vector<double> times{1};
};
TUMBLE_FIELDS(Waypoints, it.times);

}  // namespace tumble

namespace tumble::rigid {
namespace {

Snapshot sampleSnapshot() {
  Figure label;
  label.kind = Figure::Kind::Text;
  label.text = "ω é";
  return {12,
          {{3, {1, 2, 3}, {0.5, -0.5, 0.5, 0.5}, {4, 5, 6}, {7, 8, 0.1}}},
          {"base.points"},
          {label}};
}

TEST(Packet, AListReplacesItsMembersDefault) {
  Packet packet;
  packet.write(Waypoints{{7, 8}});
  EXPECT_EQ(Packet(packet.numbers()).read<Waypoints>().times, (std::vector<double>{7, 8}));
}

TEST(Packet, CarriesASnapshotExactly) {
  Packet packet;
  packet.write(sampleSnapshot());
  const auto read = Packet(packet.numbers()).read<Snapshot>();
  EXPECT_EQ(read.steps, 12U);
  EXPECT_EQ(read.motions.at(0).rotation.x(), -0.5);
  EXPECT_EQ(read.motions.at(0).angularVelocity, Vec3(7, 8, 0.1));
  EXPECT_EQ(read.skippedTasks.at(0), "base.points");
  EXPECT_EQ(read.drawing.at(0).text, "ω é");
}

TEST(Packet, RefusesACountThatItCannotHold) {
  for (const double count : {3.0, -1.0, 0.5, 1e18, 1e300, double{NAN}}) {
    EXPECT_THROW(Packet({count, 1, 2}).read<std::vector<double>>(), MalformedPacket) << count;
  }
}

/// Whether it could be read. Any other exception, or a crash, fails the test.
template <class T>
bool reads(const std::vector<double>& numbers) {
  try {
    Packet(numbers).read<T>();
    return true;
  } catch (const MalformedPacket&) {
    return false;
  }
}

TEST(Packet, DamagedRepliesAreReadOrRefused) {
  RigidBody box;
  box.shape = Shape::box({1, 2, 3});
  const std::vector<double> odd{0,      1,      2,     3,      -1,       255, 256,
                                0x1p31, 0x1p64, 1e300, 1e-320, INFINITY, NAN};
  std::mt19937 engine(5);
  int refused = 0;
  for (int round = 0; round < 20000; ++round) {
    Packet packet;
    round % 2 == 0 ? packet.write(sampleSnapshot()) : packet.write(box);
    std::vector<double> numbers = packet.numbers();
    for (int hit = 0; hit < 2; ++hit)
      numbers[engine() % numbers.size()] = odd[engine() % odd.size()];
    if (round % 7 == 0) numbers.resize(engine() % numbers.size());
    refused += (round % 2 == 0 ? reads<Snapshot>(numbers) : reads<RigidBody>(numbers)) ? 0 : 1;
    reads<Layers>(numbers);
  }
  EXPECT_GT(refused, 2000);
  EXPECT_LT(refused, 18000);
}

}  // namespace
}  // namespace tumble::rigid
