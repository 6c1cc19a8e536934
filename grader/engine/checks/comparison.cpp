#include "grader/engine/checks/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tumble {
namespace {

/// Nothing is within a negative tolerance, and only the very value within none.
double shareOf(double error, double tolerance) {
  return tolerance > 0 ? error / tolerance : error <= tolerance ? 0 : INFINITY;
}

}  // namespace

Value::Value(const Mat3& matrix) : rows(3) {
  for (Eigen::Index i = 0; i < 9; ++i) numbers.push_back(matrix(i / 3, i % 3));
}

double Value::size() const {
  return std::sqrt(std::inner_product(numbers.begin(), numbers.end(), numbers.begin(), 0.0));
}

double Value::distanceTo(const Value& other) const {
  Value difference = *this;
  for (std::size_t i = 0; i < numbers.size(); ++i) difference.numbers[i] -= other.numbers.at(i);
  return difference.size();
}

std::string show(const Value& value, int digits) {
  const std::size_t columns = value.numbers.size() / static_cast<std::size_t>(value.rows);
  std::string text;
  for (std::size_t i = 0; i < value.numbers.size(); ++i) {
    if (i > 0) text += i % columns == 0 ? "; " : ", ";
    const double number = value.numbers[i];
    const bool isRounding = std::isfinite(value.size()) && std::abs(number) <= 1e-13 * value.size();
    text += std::isnan(number) ? "NaN" : fmt::format("{:.{}g}", isRounding ? 0 : number, digits);
  }
  return value.numbers.size() == 1 ? text : "(" + text + ")";
}

Comparison::Comparison(Demand demand, std::string quantity, Value actual, Value expected,
                       double tolerance, double strain)
    : demand_(demand),
      quantity_(std::move(quantity)),
      actual_(std::move(actual)),
      expected_(std::move(expected)),
      tolerance_(tolerance),
      strain_(std::isnan(strain) ? INFINITY : strain) {}

Comparison& Comparison::suspect(const std::string& cause, const Value& wrongValue) {
  if (passed() && demand_ == Demand::Near && wrongValue.distanceTo(expected_) > 3 * tolerance_)
    cleared_.push_back(cause);
  // A wrong formula that gives a much larger value carries larger rounding errors too.
  const double scale = expected_.size() > tolerance_ ? wrongValue.size() / expected_.size() : 1;
  return suspectIf(cause, actual_.distanceTo(wrongValue) <= tolerance_ * std::max(1.0, scale));
}

Comparison& Comparison::suspectIf(const std::string& cause, bool seen) {
  suspects_.push_back(cause);
  if (seen && !passed() && cause_.empty()) cause_ = cause;
  return *this;
}

Comparison& Comparison::suspectIfNan(const std::string& cause) {
  return suspectIf(cause, !std::isfinite(actual_.size()));
}

std::string Comparison::evidence() const {
  if (demand_ == Demand::Holds) return {};
  int digits = 5;
  while (digits < 12 && show(actual_, digits) == show(expected_, digits)) ++digits;
  const std::string expected = show(expected_, digits);
  const std::string actual = show(actual_, digits);
  const char* bound = demand_ == Demand::AtMost ? "at most" : "at least";
  if (demand_ != Demand::Near)
    return fmt::format("expected {} {}, got {}", bound, expected, actual);
  return fmt::format("expected {} ± {:.2g},{}got {}", expected, tolerance_,
                     expected.size() > 40 ? "\n     " : " ", actual);
}

Comparison near(std::string quantity, const Value& actual, const Value& expected,
                double tolerance) {
  const double strain = shareOf(actual.distanceTo(expected), tolerance);
  return {Comparison::Demand::Near, std::move(quantity), actual, expected, tolerance, strain};
}

Comparison exactly(std::string quantity, const Value& actual, const Value& expected) {
  return near(std::move(quantity), actual, expected, std::max(1e-6 * expected.size(), 1e-9));
}

Comparison atMost(std::string quantity, double actual, double bound) {
  const double strain = shareOf(actual, bound);
  return {Comparison::Demand::AtMost, std::move(quantity), actual, bound, 0, strain};
}

Comparison atLeast(std::string quantity, double actual, double bound) {
  const double strain = bound <= 0 && actual >= bound ? 0 : shareOf(bound, actual);
  return {Comparison::Demand::AtLeast, std::move(quantity), actual, bound, 0, strain};
}

Comparison holds(bool condition, std::string complaint) {
  return {Comparison::Demand::Holds, std::move(complaint), 0, 0, 0, condition ? 0 : INFINITY};
}

}  // namespace tumble
