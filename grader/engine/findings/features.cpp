#include "grader/engine/findings/features.hpp"

#include <fmt/format.h>

#include "grader/engine/findings/finding.hpp"

namespace tumble {
namespace {

using Kind = NamedValue::Kind;

/// Pairs of these are tried, so the work grows with the square.
constexpr std::size_t mostOfAKind = 14;

bool isLateInAList(const std::string& name) {
  const std::size_t bracket = name.find('[');
  return bracket != std::string::npos && std::atoi(name.c_str() + bracket + 1) > 2;
}

void addPairsOfNumbers(const Features& numbers, Features& all) {
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const Feature& a = numbers[i];
    for (std::size_t j = i + 1; j < numbers.size(); ++j) {
      const Feature& b = numbers[j];
      if (memberOf(a.name).empty() || memberOf(a.name) != memberOf(b.name)) continue;
      const std::string both = a.words + " and " + b.words;
      all.push_back({"the sum of " + both, a.values + b.values});
      all.push_back({"the lesser of " + both, a.values.cwiseMin(b.values)});
      all.push_back({"the greater of " + both, a.values.cwiseMax(b.values)});
      all.push_back({"the sum of the inverses of " + both,
                     a.values.cwiseInverse() + b.values.cwiseInverse()});
    }
    all.push_back({"(1 + " + a.words + ")", 1 + a.values.array()});
    all.push_back({"(1 − " + a.words + ")", 1 - a.values.array()});
  }
}

}  // namespace

Features inputsOf(const Samples& samples) {
  Features inputs;
  if (samples.empty() || !samples[0]->call) return inputs;
  for (const NamedValue& first : samples[0]->call->inputs) {
    if (isLateInAList(first.name)) continue;
    Eigen::MatrixXd values(std::ssize(first.value.numbers), std::ssize(samples));
    Eigen::Index found = 0;
    for (const Sample* sample : samples) {
      const NamedValue* input =
          sample->call ? findNamed(sample->call->inputs, first.name) : nullptr;
      if (input == nullptr || std::ssize(input->value.numbers) != values.rows()) break;
      values.col(found++) = numbersOf(input->value);
    }
    if (found == values.cols() && values.allFinite())
      inputs.push_back({asCode(first.name), values, first.kind, first.name});
  }
  return inputs;
}

Features inputsAndTermsOf(const Samples& samples) {
  Features all = inputsOf(samples);
  for (const auto& term : samples.at(0)->terms) {
    Eigen::MatrixXd values(1, std::ssize(samples));
    for (Eigen::Index n = 0; const Sample* sample : samples)
      values(0, n++) = sample->terms.contains(term.first) ? sample->terms.at(term.first) : NAN;
    if (values.allFinite()) all.push_back({term.first, values, Kind::Number, term.first});
  }
  return all;
}

Features ofKind(const Features& inputs, Kind kind) {
  Features chosen;
  for (const Feature& input : inputs) {
    if (input.kind != kind || input.values.isZero(0)) continue;
    const auto twin = std::ranges::find_if(chosen, [&](const Feature& other) {
      return other.values.rows() == input.values.rows() && other.values == input.values;
    });
    if (twin != chosen.end())
      twin->words += " (or " + input.words + ", which equals it here)";
    else if (chosen.size() < mostOfAKind)
      chosen.push_back(input);
  }
  return chosen;
}

Features scalarsOf(const Features& inputs) {
  const Features numbers = ofKind(inputs, Kind::Number);
  const Features vectors = ofKind(inputs, Kind::Vector);
  Features all = numbers;
  for (const Kind kind : {Kind::ListSize, Kind::Integer}) {
    for (const Feature& count : ofKind(inputs, kind)) all.push_back(count);
  }
  for (std::size_t i = 0; i < vectors.size(); ++i) {
    const Feature& a = vectors[i];
    all.push_back({"the length of " + a.words, a.values.colwise().norm()});
    for (std::size_t j = i + 1; j < vectors.size(); ++j) {
      const Feature& b = vectors[j];
      if (a.values.rows() != b.values.rows()) continue;
      all.push_back({fmt::format("the distance between {} and {}", a.words, b.words),
                     (a.values - b.values).colwise().norm()});
    }
  }
  addPairsOfNumbers(numbers, all);
  for (const Feature& a : vectors) {
    for (Eigen::Index axis = 0; axis < std::min<Eigen::Index>(a.values.rows(), 3); ++axis)
      all.push_back({fmt::format("the {} of {}", "xyz"[axis], a.words), a.values.row(axis)});
    for (const Feature& unit : vectors) {
      if (&a == &unit || a.values.rows() != unit.values.rows()) continue;
      if (!unit.values.colwise().norm().isOnes(1e-9)) continue;
      all.push_back({fmt::format("the part of {} along {}", a.words, unit.words),
                     a.values.cwiseProduct(unit.values).colwise().sum()});
    }
  }
  return all;
}

Features vectorsOf(const Features& inputs) {
  const Features vectors = ofKind(inputs, Kind::Vector);
  Features all = vectors;
  for (std::size_t i = 0; i < vectors.size(); ++i) {
    for (std::size_t j = i + 1; j < vectors.size(); ++j) {
      const Feature& a = vectors[i];
      const Feature& b = vectors[j];
      if (a.values.rows() != b.values.rows()) continue;
      all.push_back(
          {fmt::format("the vector from {} to {}", a.words, b.words), b.values - a.values});
    }
  }
  for (const Feature& rotation : ofKind(inputs, Kind::Rotation)) {
    for (Feature turned : vectors) {
      if (turned.values.rows() != 3) continue;
      for (Eigen::Index n = 0; n < turned.values.cols(); ++n)
        turned.values.col(n) =
            matrixOfRotation(rotation.values.col(n)) * Vec3(turned.values.col(n));
      all.push_back({turned.words + " as " + rotation.words + " turns it", turned.values});
    }
  }
  return all;
}

Mat3 matrixOfRotation(const Numbers& rotation) {
  return Quat(rotation[0], rotation[1], rotation[2], rotation[3]).normalized().matrix();
}

}  // namespace tumble
