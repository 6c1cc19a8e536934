#include "grader/engine/findings/relations.hpp"

#include <fmt/format.h>

#include <numeric>

#include "grader/system/text.hpp"

namespace tumble {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using RowMat3 = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>;

/// `change` takes the expected value of one case, and that case's number.
bool isExpectedAfter(const Cases& cases,
                     const std::function<Numbers(const Numbers&, Index)>& change) {
  MatrixXd guess = cases.expected;
  for (Index n = 0; n < cases.count(); ++n) guess.col(n) = change(cases.expected.col(n), n);
  return cases.bearOut(guess);
}

bool isMatrixAfter(const Cases& cases, const std::function<Mat3(const Mat3&, Index)>& change) {
  return isExpectedAfter(cases, [&](const Numbers& right, Index n) -> Numbers {
    const RowMat3 changed = change(RowMat3(right.data()), n);
    return Numbers::Map(changed.data(), 9);
  });
}

std::optional<std::string> turnInWords(const Cases& cases) {
  for (const Feature& rotation : ofKind(cases.inputs, NamedValue::Kind::Rotation)) {
    for (const int times : {1, -1, 2, -2}) {
      const auto turn = [&](Index n) {
        Mat3 once = matrixOfRotation(rotation.values.col(n));
        if (times < 0) once.transposeInPlace();
        return std::abs(times) == 2 ? Mat3(once * once) : once;
      };
      const auto vector = [&](const Numbers& right, Index n) -> Numbers {
        return turn(n) * Vec3(right);
      };
      const auto tensor = [&](const Mat3& right, Index n) -> Mat3 {
        return turn(n) * right * turn(n).transpose();
      };
      const auto left = [&](const Mat3& right, Index n) -> Mat3 { return turn(n) * right; };
      const auto after = [&](const Mat3& right, Index n) -> Mat3 { return right * turn(n); };
      const std::string meaning = times == 1    ? "once too often"
                                  : times == -1 ? "once too seldom"
                                  : times == 2  ? "forwards where it should be turned back"
                                                : "back where it should be turned forwards";
      const std::string words = fmt::format(
          "{} by {} {}",
          cases.isMatrix ? "is the right matrix in other axes: as a tensor, it is turned"
                         : "is turned",
          rotation.words, meaning);
      if (cases.isMatrix ? isMatrixAfter(cases, tensor) : isExpectedAfter(cases, vector))
        return words;
      if (!cases.isMatrix) continue;
      if (isMatrixAfter(cases, left))
        return fmt::format("has a wrong or missing factor of {} on its left", rotation.words);
      if (isMatrixAfter(cases, after))
        return fmt::format("has a wrong or missing factor of {} on its right", rotation.words);
    }
  }
  return {};
}

std::optional<std::string> otherTurnInWords(const Cases& cases) {
  const Features rotations = ofKind(cases.inputs, NamedValue::Kind::Rotation);
  for (const Feature& used : rotations) {
    for (const Feature& meant : rotations) {
      const auto turned = [&](const Numbers& right, Index n) -> Numbers {
        return matrixOfRotation(used.values.col(n)) *
               matrixOfRotation(meant.values.col(n)).transpose() * Vec3(right);
      };
      if (isExpectedAfter(cases, turned))
        return fmt::format("is turned by {} where it should be by {}", used.words, meant.words);
    }
  }
  return {};
}

std::optional<std::string> rearrangementInWords(const Cases& cases) {
  if (cases.isMatrix) {
    if (isMatrixAfter(cases, [](const Mat3& right, Index) -> Mat3 { return right.transpose(); }))
      return "is the transpose of the right matrix";
    if (isMatrixAfter(cases, [](const Mat3& right, Index) -> Mat3 { return right.inverse(); }))
      return "is the inverse of the right matrix";
    if (isMatrixAfter(
            cases, [](const Mat3& right, Index) -> Mat3 { return right.diagonal().asDiagonal(); }))
      return "has the right diagonal, but zeros elsewhere";
    return {};
  }
  std::vector<Index> order(static_cast<std::size_t>(cases.actual.rows()));
  std::iota(order.begin(), order.end(), 0);
  while (order.size() <= 3 && std::next_permutation(order.begin(), order.end())) {
    if (!cases.bearOut(cases.expected(order, Eigen::seqN(0, cases.expected.cols())))) continue;
    std::vector<std::string> axes;
    axes.reserve(order.size());
    for (const Index axis : order) axes.emplace_back(1, "xyz"[axis]);
    return fmt::format("has the right components, but in the order {}", join(axes, ", "));
  }
  return {};
}

std::optional<std::string> functionInWords(const Cases& cases) {
  // A constant may equal any of these by chance.
  if (cases.actual.isConstant(cases.actual(0, 0), 1e-6)) return {};
  const Eigen::ArrayXXd right = cases.expected;
  const std::pair<MatrixXd, const char*> forms[]{
      {right.abs(), "has the right size, but is never negative"},
      {-right.abs(), "has the right size, but is never positive"},
      {right.square(), "is the square of the right value"},
      {right.sqrt(), "is the square root of the right value"},
      {right.inverse(), "is one over the right value"},
      {right.floor(), "is the right value rounded down to a whole number"},
      {cases.expected.colwise().normalized(), "has the right direction, but always a length of 1"}};
  for (const auto& [guess, words] : forms) {
    if (cases.bearOut(guess)) return words;
  }
  return {};
}

/// As in "is right in y and z, but its x is the negative of the right value".
std::optional<Finding> componentsInWords(const Cases& cases) {
  const Index size = cases.actual.rows();
  std::vector<std::string> right;
  std::vector<std::string> wrong;
  Cases part = cases;
  for (Index i = 0; i < size && size > 1; ++i) {
    const std::string name = cases.isMatrix ? fmt::format("({}, {})", i / 3, i % 3)
                             : size <= 3    ? std::string(1, "xyz"[i])
                                            : std::to_string(i);
    if ((cases.error().row(i).transpose().array().abs() <= cases.tolerance / 10).all()) {
      if (!cases.expected.row(i).isZero(1e-9)) right.push_back(name);
      continue;
    }
    wrong.push_back(name);
    part.actual = cases.actual.row(i);
    part.expected = cases.expected.row(i);
    part.isMatrix = false;
  }
  if (right.empty() || wrong.empty()) return {};
  const std::optional<Finding> how = wrong.size() == 1 ? relationIn(part) : std::nullopt;
  if (how && how->telling >= Telling::Relation)
    return Finding{how->telling,
                   fmt::format("is right but for its entry {}, which {}", wrong[0], how->text)};
  return Finding{Telling::Dependence, (wrong.size() == 1 ? "is wrong only in its entry "
                                                         : "is wrong only in its entries ") +
                                          join(wrong, " and ")};
}

MatrixXd partAlong(const MatrixXd& vectors, const MatrixXd& directions) {
  const MatrixXd units = directions.colwise().normalized();
  return units * vectors.cwiseProduct(units).colwise().sum().asDiagonal();
}

std::optional<Finding> directionInWords(const Cases& cases) {
  for (const Feature& vector : vectorsOf(cases.inputs)) {
    if (vector.values.rows() != cases.actual.rows()) continue;
    const MatrixXd along = partAlong(cases.expected, vector.values);
    if (cases.bearOut(along))
      return Finding{Telling::Relation,
                     "has only the part of the right value that is along " + vector.words};
    if (cases.bearOut(cases.expected - along))
      return Finding{Telling::Relation,
                     "lacks the part of the right value that is along " + vector.words};
    if (cases.bearOut(partAlong(cases.actual, vector.values)))
      return Finding{Telling::Dependence,
                     fmt::format("is parallel to {}, and the right value is {}", vector.words,
                                 cases.expected.isZero(0) ? "zero" : "not")};
    if (cases.bearOut(cases.expected + partAlong(cases.error(), vector.values)))
      return Finding{Telling::Dependence, "is wrong only in its part along " + vector.words};
  }
  const MatrixXd resized =
      cases.actual.colwise().normalized() * cases.expected.colwise().norm().asDiagonal();
  if (cases.bearOut(resized))
    return Finding{Telling::Extent, "has the right length, but the wrong direction"};
  return {};
}

std::optional<Finding> tendencyInWords(const Cases& cases) {
  if (!cases.isParallel()) return {};
  const Eigen::ArrayXd factors = cases.factors();
  const bool isNumber = cases.actual.rows() == 1;
  const char* how = (factors > 1).all()                  ? "is too large"
                    : (factors > 0 && factors < 1).all() ? "is too small"
                    : (factors < 0).all()
                        ? (isNumber ? "is on the wrong side of zero" : "points the opposite way")
                    : isNumber ? nullptr
                               : "has the wrong length";
  if (how == nullptr) return {};
  if (isNumber && (factors < 0).all()) return Finding{Telling::Tendency, how};
  const bool keepsDirection = !isNumber && !(factors < 0).any();
  return Finding{isNumber ? Telling::Tendency : Telling::Extent,
                 fmt::format("{}{}, by a factor that varies",
                             keepsDirection ? "points the right way, but " : "", how)};
}

}  // namespace

Cases::Cases(const Samples& samples)
    : actual(samples.at(0)->actual().size(), std::ssize(samples)),
      expected(actual.rows(), actual.cols()),
      tolerance(actual.cols()),
      isMatrix(samples[0]->comparison.actual().rows == 3 && actual.rows() == 9),
      inputs(inputsAndTermsOf(samples)) {
  for (Index n = 0; const Sample* sample : samples) {
    actual.col(n) = sample->actual();
    expected.col(n) = sample->expected();
    tolerance[n++] = sample->comparison.tolerance();
  }
}

Index Cases::distinct() const {
  std::set<float> sizes;
  for (Index n = 0; n < count(); ++n)
    sizes.insert(static_cast<float>(actual.col(n).sum() + 0.7 * expected.col(n).sum()));
  return std::ssize(sizes);
}

bool Cases::bearOut(const MatrixXd& guess) const {
  for (Index n = 0; n < count(); ++n) {
    // The tolerance is for a value of the expected size, and rounding goes with the size.
    const double right = expected.col(n).norm();
    const double scale = right > tolerance[n] ? std::max(guess.col(n).norm() / right, 1e-4) : 1;
    const double allowed =
        std::min(scale * tolerance[n], 0.03 * (actual.col(n) - expected.col(n)).norm());
    if (!((actual.col(n) - guess.col(n)).norm() <= allowed)) return false;
  }
  return true;
}

Eigen::ArrayXd Cases::factors() const {
  return actual.cwiseProduct(expected).colwise().sum().array() /
         expected.colwise().squaredNorm().array();
}

bool Cases::isParallel() const {
  const bool hasDirection = (expected.colwise().norm().transpose().array() > tolerance).all();
  return hasDirection && bearOut(expected * factors().matrix().asDiagonal());
}

std::optional<Finding> proportionIn(const Cases& cases) {
  const auto exact = [](const std::string& words) { return Finding{Telling::Relation, words}; };
  if (!cases.actual.allFinite() || !cases.expected.allFinite()) return {};
  if (cases.bearOut(0 * cases.expected)) return exact("is zero, and should not be");
  // A value that drifts may pass near any multiple of a fixed one.
  if (cases.expected.isConstant(cases.expected(0, 0)) && cases.distinct() > 1 &&
      !cases.actual.isConstant(cases.actual(0, 0), 1e-3))
    return {};
  if (cases.bearOut(-cases.expected))
    return Finding{Telling::Cause, "is the negative of the right value"};
  if (const auto words = constantFactorInWords(cases)) return Finding{Telling::Cause, *words};
  if (cases.distinct() < 4) return {};
  if (const auto words = functionInWords(cases)) return exact(*words);
  if (const auto words = powersInWords(cases, 1)) return Finding{Telling::Cause, *words};
  if (cases.isMatrix || cases.actual.rows() == 3) {
    if (const auto words = turnInWords(cases)) return exact(*words);
  }
  if (const auto words = cases.actual.rows() == 3 ? otherTurnInWords(cases) : std::nullopt)
    return exact(*words);
  if (const auto words = rearrangementInWords(cases)) return exact(*words);
  // Single precision leaves noise where a term is missing.
  if ((cases.actual.colwise().norm().array() < 2e-3 * cases.expected.colwise().norm().array())
          .all())
    return exact("is next to zero, and should not be");
  return {};
}

std::optional<Finding> relationIn(const Cases& cases) {
  if (cases.actual.colwise().sum().array().isNaN().all())
    return Finding{Telling::Symptom,
                   "is NaN, as comes of 0/0, of a root or arc cosine out of its range, or of a "
                   "vector that is never set"};
  if (!cases.actual.allFinite() || !cases.expected.allFinite()) return {};
  const bool isCount = cases.actual.rows() == 1 &&
                       cases.actual == cases.actual.array().round().matrix() &&
                       cases.expected == cases.expected.array().round().matrix();
  if (const double excess = cases.error()(0, 0);
      isCount && !cases.actual.isOnes(0) && std::abs(excess) == 1 &&
      cases.error().isConstant(excess, 0) && !cases.actual.isZero(0))
    return Finding{Telling::Relation, excess > 0 ? "is too large by 1" : "is too small by 1"};
  if (isCount && cases.actual.isOnes(0) && cases.expected.minCoeff() > 1)
    return Finding{Telling::Relation, "is only 1"};
  if (auto found = proportionIn(cases)) return found;
  if (cases.distinct() < 4) return {};
  if (const auto words = offsetInWords(cases)) return Finding{Telling::Relation, *words};
  if (const auto words = powersInWords(cases, 2)) return Finding{Telling::Relation, *words};
  if (auto found = componentsInWords(cases)) return found;

  if (cases.isParallel() || cases.isMatrix || cases.actual.rows() == 1)
    return tendencyInWords(cases);
  return directionInWords(cases);
}

}  // namespace tumble
