// What a check demands of one quantity, and which known mistake would explain a miss.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "base/physics/math.hpp"

namespace tumble {

/// A number, vector or matrix.
struct Value {
  std::vector<double> numbers;  ///< row by row
  Eigen::Index rows = 1;

  Value(double number) : numbers{number} {}
  Value(const Vec3& vector) : numbers(vector.begin(), vector.end()) {}
  Value(const Eigen::Vector2d& vector) : numbers(vector.begin(), vector.end()) {}
  Value(const Mat3& matrix);
  Value(const Quat& q) : numbers{q.w(), q.x(), q.y(), q.z()} {}

  /// An expression that gives a vector or a Mat3.
  template <class Expression>
  Value(const Eigen::MatrixBase<Expression>& expression)
      : Value(Eigen::Matrix<double, Expression::RowsAtCompileTime, Expression::ColsAtCompileTime>(
            expression)) {}

  double size() const;
  double distanceTo(const Value& other) const;
};

std::string show(const Value& value, int digits = 5);

/// A predicate for EXPECT_TRUE and ASSERT_TRUE, which gives the student its numbers and its hint.
class Comparison {
 public:
  enum class Demand { Near, AtMost, AtLeast, Holds };

  /// A check makes one with `near`, `atMost`, `atLeast` or `holds`.
  Comparison(Demand demand, std::string quantity, Value actual, Value expected, double tolerance,
             double strain);

  operator ::testing::AssertionResult() const;

  /// Names `cause` if the solution's value is the one that this wrong formula gives.
  Comparison& suspect(const std::string& cause, const Value& wrongValue);
  /// Names `cause` if the solution has behaved as that mistake would make it.
  Comparison& suspectIf(const std::string& cause, bool seen);
  Comparison& suspectIfNan(const std::string& cause);

  bool passed() const { return strain_ <= 1; }
  /// The error as a fraction of what is allowed. Infinite for NaN.
  double strain() const { return strain_; }
  std::string evidence() const;
  Demand demand() const { return demand_; }
  const Value& actual() const { return actual_; }
  /// Or the bound.
  const Value& expected() const { return expected_; }
  double tolerance() const { return tolerance_; }
  const std::string& quantity() const { return quantity_; }
  /// The first suspect that fits, or nothing.
  const std::string& cause() const { return cause_; }
  const std::vector<std::string>& suspects() const { return suspects_; }
  /// Those whose wrong value would have failed here, where the solution's value passes.
  const std::vector<std::string>& cleared() const { return cleared_; }

 private:
  Demand demand_;
  std::string quantity_;
  Value actual_;
  Value expected_;
  double tolerance_;
  double strain_;
  std::string cause_;
  std::vector<std::string> suspects_;
  std::vector<std::string> cleared_;
};

/// `tolerance` bounds the length of the difference.
Comparison near(std::string quantity, const Value& actual, const Value& expected, double tolerance);

/// For a value that is only passed on or left alone. It allows a relative error of 10⁻⁶, which is a
/// few roundings in single precision. A formula takes `closely`, in tolerance.hpp.
Comparison exactly(std::string quantity, const Value& actual, const Value& expected);

Comparison atMost(std::string quantity, double actual, double bound);
Comparison atLeast(std::string quantity, double actual, double bound);

/// `complaint` is shown if the condition is false.
Comparison holds(bool condition, std::string complaint);

}  // namespace tumble
