// The inputs of many calls side by side, and the simple quantities that are made of them. A probe
// looks among these for one that explains an error.
#pragma once

#include "grader/engine/findings/laboratory.hpp"

namespace tumble {

struct Feature {
  std::string words;       ///< as in "the length of `body.velocity`"
  Eigen::MatrixXd values;  ///< a column for each call
  NamedValue::Kind kind = NamedValue::Kind::Number;
  std::string name{};  ///< if it is an input itself

  /// Its one row.
  Eigen::ArrayXd row() const { return values.row(0); }
};
using Features = std::vector<Feature>;

/// The inputs that the calls of all the samples have. A long list gives only its first few.
Features inputsOf(const Samples& samples);

/// Those inputs, and the terms that the check has noted for all the samples.
Features inputsAndTermsOf(const Samples& samples);

/// Those of one kind, less any that are zero throughout. Two that are equal throughout become one.
Features ofKind(const Features& inputs, NamedValue::Kind kind);

/// The inputs that are numbers, and then lengths, distances, sums and components.
Features scalarsOf(const Features& inputs);

/// The inputs that are vectors, and then their differences and their turned forms.
Features vectorsOf(const Features& inputs);

/// The matrix of the rotation w, x, y, z.
Mat3 matrixOfRotation(const Numbers& rotation);

}  // namespace tumble
