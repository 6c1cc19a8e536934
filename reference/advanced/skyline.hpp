// A symmetric, positive definite matrix of 6×6 blocks, of which each row keeps only the stretch
// from its first block that is not zero up to the diagonal. Cholesky's factor L fits in that room.
#pragma once

#include <algorithm>
#include <vector>

#include "base/physics/math.hpp"

namespace tumble::rigid {

class Skyline {
 public:
  using Index = Eigen::Index;
  using Rows = Eigen::Matrix<double, 3, 6, Eigen::RowMajor>;
  using Block = Eigen::Map<Eigen::Matrix<double, 6, 6, Eigen::RowMajor>, 0, Eigen::OuterStride<>>;

  explicit Skyline(const std::vector<int>& firstBlocks) {
    Index size = 0;
    for (Index i = 0; i < 6 * std::ssize(firstBlocks); ++i) {
      const Index first = Index{6} * firstBlocks[static_cast<std::size_t>(i / 6)];
      rows_.push_back({first, size - first});
      size += i / 6 * 6 + 6 - first;
    }
    values_.resize(size);
  }

  void setZero() { values_.setZero(); }

  /// The column must not be after the row.
  Block block(Index row, Index column) {
    return Block(&at(6 * row, 6 * column), Eigen::OuterStride<>(6 * row + 6 - first(6 * row)));
  }

  /// Adds leftᵀ right to a block.
  void addProduct(Index row, Index column, const Rows& left, const Rows& right) {
    Block sum = block(row, column);
    for (int i = 0; i < 6; ++i) {
      sum.row(i) +=
          left(0, i) * right.row(0) + left(1, i) * right.row(1) + left(2, i) * right.row(2);
    }
  }

  /// Replaces the matrix by L, with the reciprocals of its diagonal. Only rounding could bring a
  /// pivot down to zero, so none may fall below the size of that.
  void factorise() {
    for (Index i = 0; i < std::ssize(rows_); ++i) {
      for (Index j = first(i); j <= i; ++j) {
        const Index from = std::max(first(i), first(j));
        const double rest = at(i, j) - stretch(i, from, j).dot(stretch(j, from, j));
        at(i, j) = j < i ? rest * at(j, j) : 1 / std::sqrt(std::max(rest, 1e-15 * at(i, i)));
      }
    }
  }

  /// Replaces x by (L Lᵀ)⁻¹ x.
  void solve(Eigen::VectorXd& x) {
    for (Index i = 0; i < x.size(); ++i) {
      x[i] = (x[i] - stretch(i, first(i), i).dot(x.segment(first(i), i - first(i)))) * at(i, i);
    }
    for (Index i = x.size() - 1; i >= 0; --i) {
      x[i] *= at(i, i);
      x.segment(first(i), i - first(i)) -= x[i] * stretch(i, first(i), i);
    }
  }

 private:
  struct Row {
    Index first;   ///< column
    Index origin;  ///< where column 0 would be in `values_`
  };

  Index first(Index i) const { return rows_[static_cast<std::size_t>(i)].first; }
  double& at(Index i, Index j) { return values_[rows_[static_cast<std::size_t>(i)].origin + j]; }
  Eigen::Map<Eigen::VectorXd> stretch(Index i, Index from, Index to) {
    return {&at(i, from), to - from};
  }

  std::vector<Row> rows_;
  Eigen::VectorXd values_;
};

}  // namespace tumble::rigid
