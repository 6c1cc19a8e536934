#include "grader/engine/checks/random.hpp"

#include <cmath>

#include "grader/system/hash.hpp"

namespace tumble {

Random::Random(std::uint64_t seed, const std::string& name) {
  const std::string hash = hashOf({std::to_string(seed), name});
  std::seed_seq sequence(hash.begin(), hash.end());
  engine_.seed(sequence);
}

double Random::nextNumber(double low, double high) {
  const double fraction = static_cast<double>(engine_() >> 11) * 0x1p-53;
  const double scale = std::pow(10, std::ceil(-std::log10((high - low) / 20)));
  return std::round((low + fraction * (high - low)) * scale) / scale;
}

Vec3 Random::nextVector(double low, double high) {
  Vec3 drawn;
  for (double& component : drawn) {
    component = nextNumber(low, high);
    component *= sign();
  }
  return drawn;
}

Eigen::VectorXd Random::steered(Draw draw) const {
  if (steer) steer(draw);
  return draw.numbers;
}

double Random::between(double low, double high) {
  return steered(
      {Draw::Kind::Number, low, high, Eigen::VectorXd::Constant(1, nextNumber(low, high))})[0];
}

Vec3 Random::vector(double low, double high) {
  return steered({Draw::Kind::Vector, low, high, nextVector(low, high)});
}

Vec3 Random::direction() {
  return steered({Draw::Kind::Direction, 0, 0, nextDirection()});
}

Vec3 Random::across(const Vec3& normal) {
  return Eigen::AngleAxisd(between(0, 6.28), normal) * normal.unitOrthogonal();
}

Quat Random::rotation() {
  const double angle = nextNumber(0.9, 2.2);
  const Quat drawn(Eigen::AngleAxisd(angle, nextDirection()));
  return Quat(steered({Draw::Kind::Rotation, 0, 0, drawn.coeffs()}).data());
}

}  // namespace tumble
