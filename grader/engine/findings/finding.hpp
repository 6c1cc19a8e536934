// A measured fact about a mistake, and the words that findings share.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tumble {

/// How much a finding says about the mistake, from the least to the most.
enum class Telling {
  Tendency,    ///< too large, or too small
  Extent,      ///< what is right and what is wrong
  Symptom,     ///< where or when it shows
  Dependence,  ///< which inputs the error goes with
  Condition,   ///< the inputs for which it is right
  Situation,   ///< the cases for which it is right, as the check names them
  Relation,    ///< exactly how the wrong value comes from the right one
  Repair,      ///< a change around the call that cures it
  Cause,       ///< a plain factor, an ignored input, a kept state or a broken law: no more to ask
};

struct Finding {
  Telling telling;
  std::string text;
};
using Findings = std::vector<Finding>;

/// In backticks.
std::string asCode(const std::string& name);

/// "a, b and c", each as code.
std::string listedAsCode(const std::vector<std::string>& names);

/// "½", "-3" or "π/180", if the number is within the share `precision` of one that has a name.
std::optional<std::string> nameOfNumber(double number, double precision);

/// Its name, or else its first digits.
std::string numberInWords(double number, double precision);

/// "mass" for "a.mass" and "bones[1].mass", and nothing for "dt". Inputs that share it are
/// siblings.
std::string memberOf(const std::string& name);

}  // namespace tumble
