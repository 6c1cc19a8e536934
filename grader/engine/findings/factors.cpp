// Fits a constant and a power of one or two inputs to the ratio of wrong values and right ones, or
// one or two inputs to their difference.
#include <fmt/format.h>

#include <numbers>

#include "grader/engine/findings/relations.hpp"

namespace tumble {
namespace {

using Eigen::ArrayXd;

/// What single precision leaves of a ratio of two small changes.
constexpr double ratioPrecision = 2e-3;

bool isSteady(const ArrayXd& values, double precision = ratioPrecision) {
  for (const double value : values) {
    if (!(std::abs(value - values[0]) <= precision * std::abs(values[0]))) return false;
  }
  return true;
}

bool isPlainFactor(double factor) {
  return std::ranges::any_of(std::array{0.5, 1.0, 2.0}, [&](double plain) {
    return std::abs(std::abs(factor) / plain - 1) < ratioPrecision;
  });
}

struct Power {
  std::string words;  ///< as in "divided by the square of `dt`"
  ArrayXd values;
  bool isOfInput;
};

std::vector<Power> powersOf(const Features& scalars) {
  std::vector<Power> powers;
  for (const double exponent : {1.0, 2.0, 0.5}) {
    const char* form = exponent == 1 ? "" : exponent == 2 ? "the square of " : "the root of ";
    for (const Feature& scalar : scalars) {
      // One that hardly varies would fit any constant.
      if (isSteady(scalar.row(), 0.1)) continue;
      const ArrayXd values = scalar.row().pow(exponent);
      const bool isOfInput = !scalar.name.empty();
      powers.push_back({fmt::format("times {}{}", form, scalar.words), values, isOfInput});
      powers.push_back(
          {fmt::format("divided by {}{}", form, scalar.words), values.inverse(), isOfInput});
    }
  }
  return powers;
}

std::string constantInWords(const Cases& cases, double factor, double precision) {
  std::string words = fmt::format("is {} times the right value", numberInWords(factor, precision));
  if (nameOfNumber(factor, precision)) return words;
  // A check may hold its time step fixed.
  for (const Feature& input : ofKind(cases.inputs, NamedValue::Kind::Number)) {
    const auto isFactor = [&](const ArrayXd& values) {
      return ((values / factor - 1).abs() <= precision).all();
    };
    if (isFactor(input.row()))
      return fmt::format("{}, a factor that equals {}", words, input.words);
    if (isFactor(input.row().inverse()))
      return fmt::format("{}, a factor that equals 1/{}", words, input.words);
  }
  return words;
}

/// "is the right value", or "is 2 times the right value", if `rest` is steady and has a name.
std::optional<std::string> multipleInWords(const Cases& cases, const ArrayXd& rest,
                                           double precision) {
  if (!isSteady(rest, precision) || (cases.hasFixedRatios && !isPlainFactor(rest[0]))) return {};
  const std::optional<std::string> name = nameOfNumber(rest[0], precision);
  if (!name) return {};
  if (*name == "-1") return "is the negative of the right value,";
  return *name == "1" ? "is the right value" : fmt::format("is {} times the right value,", *name);
}

/// "plus `x`" or "less ½ times `x`".
std::optional<std::string> termInWords(double factor, const Feature& term) {
  const std::optional<std::string> name = nameOfNumber(std::abs(factor), ratioPrecision);
  if (!name) return {};
  return fmt::format("{} {}{}", factor > 0 ? "plus" : "less", *name == "1" ? "" : *name + " times ",
                     term.words);
}

/// A check may hold an input fixed, and then the value may well be that input.
std::string fixedValueInWords(const Cases& cases) {
  std::vector<std::string> equals;
  for (const Feature& input : cases.inputs) {
    if (input.kind == NamedValue::Kind::Number && input.values.isApprox(cases.actual, 1e-6) &&
        !nameOfNumber(cases.actual(0, 0), 1e-6))
      equals.push_back(input.name);
  }
  return fmt::format("is always {}{}", numberInWords(cases.actual(0, 0), 1e-6),
                     equals.empty() ? "" : ", which here is the value of " + listedAsCode(equals));
}

std::optional<std::string> constantOffsetInWords(const Cases& cases) {
  constexpr double turn = 2 * std::numbers::pi;
  const double offset = cases.error()(0, 0);
  const double sum = cases.actual(0, 0) + cases.expected(0, 0);
  // A huge number is a whole multiple of anything.
  if (cases.error().cwiseAbs().maxCoeff() < 1e4 &&
      cases.bearOut(cases.expected + turn * (cases.error() / turn).array().round().matrix()))
    return "is off by whole turns of 2π";
  if (cases.hasFixedRatios && !nameOfNumber(offset, ratioPrecision)) return {};
  if (cases.bearOut(cases.expected.array() + offset))
    return fmt::format("is too {} by {}", offset > 0 ? "high" : "low",
                       isSteady(cases.error().row(0))
                           ? numberInWords(std::abs(offset), ratioPrecision)
                           : fmt::format("about {:.2g}", std::abs(offset)));
  if (cases.bearOut(cases.expected.array() + std::abs(offset) * cases.error().array().sign()))
    return "is off by " + numberInWords(std::abs(offset), ratioPrecision);
  if (!cases.hasFixedRatios && isSteady(cases.actual.row(0), 1e-6)) return fixedValueInWords(cases);
  if (cases.bearOut(sum - cases.expected.array()))
    return fmt::format("is {} less the right value", numberInWords(sum, ratioPrecision));
  return {};
}

}  // namespace

std::optional<std::string> constantFactorInWords(const Cases& cases) {
  if (!cases.isParallel()) return {};
  const ArrayXd factors = cases.factors();
  const double mean = factors.mean();
  const double spread = (factors / mean - 1).abs().maxCoeff();
  if (!cases.bearOut(mean * cases.expected)) return {};
  const double precision = std::max(2 * spread, ratioPrecision / 2);
  // In a fixed case any two numbers have a ratio.
  if ((cases.distinct() < 4 || cases.hasFixedRatios) && !isPlainFactor(mean)) return {};
  // A ratio that wanders only happens to be near one with a name.
  if (spread > 2 * ratioPrecision && !isPlainFactor(mean) && std::abs(mean - 1) > 0.05)
    return fmt::format("is about {:.2g} times the right value", mean);
  return constantInWords(cases, mean, precision);
}

std::optional<std::string> powersInWords(const Cases& cases, int most) {
  if (!cases.isParallel()) return {};
  const ArrayXd factors = cases.factors();
  if (cases.distinct() < 5 || (cases.actual.colwise() - cases.actual.col(0)).isZero(1e-6))
    return {};

  const std::vector<Power> powers = powersOf(scalarsOf(cases.inputs));
  for (const Power& power : powers) {
    const double precision = power.isOfInput ? 4 * ratioPrecision : ratioPrecision;
    if (const auto start = multipleInWords(cases, factors / power.values, precision))
      return *start + " " + power.words;
  }
  for (const Power& first : powers) {
    if (!first.isOfInput || most < 2) continue;
    const ArrayXd rest = factors / first.values;
    for (const Power& second : powers) {
      // Most pairs fail on the second case already.
      if (!(std::abs(rest[1] / second.values[1] / (rest[0] / second.values[0]) - 1) <=
            ratioPrecision))
        continue;
      if (const auto start = multipleInWords(cases, rest / second.values, ratioPrecision / 2))
        return fmt::format("{} {}, and {}", *start, first.words, second.words);
    }
  }
  return {};
}

std::optional<std::string> offsetInWords(const Cases& cases) {
  const bool isNumber = cases.actual.rows() == 1;
  Features terms = isNumber ? scalarsOf(cases.inputs) : vectorsOf(cases.inputs);
  std::erase_if(terms, [&](const Feature& term) {
    const bool isFixed = (term.values.colwise() - term.values.col(0)).isZero(1e-9);
    // In one case, what is worked out from an input can hardly be told from the input.
    const bool isDerived = cases.hasFixedRatios && isNumber && term.name.empty();
    return term.values.rows() != cases.actual.rows() || isFixed || isDerived;
  });
  for (const Feature& term : terms) {
    if (cases.bearOut(term.values)) return "is merely " + term.words;
  }
  if (auto words = isNumber ? constantOffsetInWords(cases) : std::nullopt) return words;

  const Eigen::MatrixXd error = cases.error();
  for (const Feature& term : terms) {
    const double factor = error.cwiseProduct(term.values).sum() / term.values.squaredNorm();
    if (!cases.bearOut(cases.expected + factor * term.values)) continue;
    if (const auto words = termInWords(factor, term)) return "is the right value " + *words;
  }
  std::erase_if(terms, [](const Feature& term) { return term.name.empty(); });
  for (const Feature& first : terms) {
    for (const Feature& second : terms) {
      for (const auto& [a, b] : {std::pair(1.0, -1.0), {1, 1}, {-1, -1}}) {
        if (!cases.bearOut(cases.expected + a * first.values + b * second.values)) continue;
        return fmt::format("is the right value {}, {}", *termInWords(a, first),
                           *termInWords(b, second));
      }
    }
  }
  return {};
}

}  // namespace tumble
