// The check builds its inputs and its expected values from random draws. So with one draw changed
// it still has an oracle, and the inputs that differ give that draw its name.
#include <fmt/format.h>

#include "grader/engine/findings/relations.hpp"
#include "grader/engine/findings/survey.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using Names = std::vector<std::string>;
using Steering = std::map<std::size_t, Numbers>;
using Steer = std::function<Steering(const Survey::Failure&)>;

/// How far back from a failure its own draws may lie.
constexpr std::size_t lookBack = 40;
constexpr std::size_t seedsTried = 8;
constexpr std::size_t seedsNeeded = 4;

/// A failure, and the same comparison with other draws.
struct Variation {
  const Sample* base;
  Sample varied;

  double shiftOfActual() const { return (varied.actual() - base->actual()).norm(); }
  double shiftOfExpected() const { return (varied.expected() - base->expected()).norm(); }

  /// The inputs that differ, and that `wanted` accepts as they are now.
  Names changed(const std::function<bool(const NamedValue&)>& wanted) const {
    Names names;
    for (const NamedValue& input : varied.call->inputs) {
      const NamedValue* old = findNamed(base->call->inputs, input.name);
      if (old != nullptr && old->value.distanceTo(input.value) > 1e-9 && wanted(input))
        names.push_back(input.name);
    }
    return names;
  }
};
using Variations = std::vector<Variation>;

/// Empty unless `isPromising` holds on every seed that allows the change, and enough do.
Variations vary(Survey& survey, const Steer& steer,
                const std::function<bool(const Variation&)>& isPromising) {
  Variations all;
  for (const Survey::Failure& failure : survey.firstFailures(seedsTried)) {
    const Steering draws = failure.sample->call ? steer(failure) : Steering();
    if (draws.empty()) continue;
    const Run run =
        survey.laboratory.run({.seed = failure.run->seed, .draws = draws, .until = failure.sample});
    const Sample* varied = run.inPlaceOf(*failure.sample);
    if (varied == nullptr || !varied->call ||
        varied->actual().size() != failure.sample->actual().size())
      return {};
    all.push_back({failure.sample, *varied});
    if (!isPromising(all.back())) return {};
  }
  return all.size() < seedsNeeded ? Variations() : all;
}

/// The place of the draw that lies `back` draws before a failure.
std::optional<std::size_t> placeOfDraw(const Survey::Failure& failure, std::size_t back) {
  return back > failure.sample->draws ? std::nullopt : std::optional(failure.sample->draws - back);
}

Numbers simplest(const Draw& draw) {
  if (draw.kind == Draw::Kind::Rotation) return Quat::Identity().coeffs();
  return draw.kind == Draw::Kind::Direction ? Vec3(0, 1, 0) : Vec3(0, 0, 0);
}

/// Another value that the same draw could have given.
Numbers shifted(const Draw& draw) {
  const Numbers& x = draw.numbers;
  if (draw.kind == Draw::Kind::Rotation) return Eigen::Vector4d(x[1], x[2], x[0], x[3]);
  if (draw.kind != Draw::Kind::Number) return Vec3(x[1], -x[2], x[0]);
  const bool isLow = x[0] < (draw.low + draw.high) / 2;
  return Numbers::Constant(1, std::lerp(draw.low, draw.high, isLow ? 0.9 : 0.1));
}

struct Simplicity {
  std::string words;
  Names inputs;
};

/// What has become simple, as in "`body.rotation` is the identity".
std::optional<Simplicity> simplicityOf(const Variation& variation) {
  const std::pair<const char*, Value> simple[]{{"the identity", Quat::Identity()},
                                               {"(0, 1, 0)", Vec3(0, 1, 0)},
                                               {"(0, -1, 0)", Vec3(0, -1, 0)},
                                               {"zero", Vec3(0, 0, 0)},
                                               {"zero", Eigen::Vector2d(0, 0)}};
  for (const auto& entry : simple) {
    const Value& value = entry.second;
    const Names names = variation.changed([&](const NamedValue& input) {
      return input.value.numbers.size() == value.numbers.size() &&
             input.value.distanceTo(value) < 1e-9;
    });
    if (names.empty() || names.size() > 3) continue;
    return Simplicity{
        fmt::format("{} {} {}", listedAsCode(names), names.size() == 1 ? "is" : "are", entry.first),
        names};
  }
  const NamedValues& inputs = variation.varied.call->inputs;
  std::optional<Simplicity> equality;
  for (const std::string& name :
       variation.changed([](const NamedValue& input) { return input.value.size() > 0; })) {
    const NamedValue& input = *findNamed(inputs, name);
    for (const NamedValue& other : inputs) {
      if (&other == &input || other.kind != input.kind ||
          other.value.numbers != input.value.numbers)
        continue;
      const NamedValue* old = findNamed(variation.base->call->inputs, other.name);
      if (old == nullptr ||
          old->value.numbers == findNamed(variation.base->call->inputs, name)->value.numbers)
        continue;
      // One of several would not be the whole truth.
      if (equality && std::ranges::count(equality->inputs, name) == 0) return {};
      equality = {fmt::format("{} equals {}", asCode(name), asCode(other.name)),
                  {name, other.name}};
      break;
    }
  }
  return equality;
}

/// The part of the value that went away with the draw, set against the part that should have.
std::optional<Finding> termOf(const Variations& variations) {
  Samples bases;
  for (const Variation& variation : variations) bases.push_back(variation.base);
  Cases cases(bases);
  for (Eigen::Index n = 0; const Variation& variation : variations) {
    cases.actual.col(n) -= variation.varied.actual();
    cases.expected.col(n++) -= variation.varied.expected();
  }
  return proportionIn(cases);
}

/// Whether the failure also goes away with draws that are near those, but are not special.
bool isCuredAnyway(Survey& survey, const Steer& steer) {
  int cures = 0;
  const auto nearly = [&](const Survey::Failure& failure) {
    Steering draws = steer(failure);
    for (auto& [place, numbers] : draws) {
      const Draw& drawn = failure.run->draws[place];
      numbers = drawn.kind == Draw::Kind::Number ? Numbers(numbers + (numbers - drawn.numbers) / 4)
                                                 : shifted(drawn);
    }
    return draws;
  };
  const std::size_t tries = vary(survey, nearly, [&](const Variation& variation) {
                              cures += variation.varied.isPlainlyRight() ? 1 : 0;
                              return true;
                            }).size();
  return 2 * cures > static_cast<int>(std::max(tries, seedsNeeded));
}

void trySimplifying(Survey& survey, const Steer& steer, Findings& findings) {
  const Variations variations = vary(survey, steer, [](const Variation& variation) {
    // With no impulse, say, any code gives the right value of nothing.
    const Comparison& now = variation.varied.comparison;
    const bool isEmpty = variation.base->hasValue() && now.expected().size() <= now.tolerance() &&
                         variation.shiftOfExpected() > 0;
    return variation.varied.isPlainlyRight() && !isEmpty && simplicityOf(variation);
  });
  if (variations.empty()) return;
  const Simplicity simplicity = *simplicityOf(variations[0]);
  const auto isAlike = [&](const Variation& other) {
    return simplicityOf(other)->inputs == simplicity.inputs;
  };
  if (!std::ranges::all_of(variations, isAlike) || isCuredAnyway(survey, steer)) return;

  const std::string quantity = survey.quantityAt(survey.site);
  const bool hasValue = variations[0].base->hasValue();
  Names ignored = simplicity.inputs;
  std::erase_if(ignored, [&](const std::string& input) { return !survey.ignores(input); });
  const std::string right =
      fmt::format("{} while {}.", hasValue ? quantity + " is right" : "The failure goes away",
                  simplicity.words);
  // Several draws were changed, and the value has moved, but not by any of these inputs.
  const bool areSeveral = steer(survey.firstFailures(1)[0]).size() > 1;
  if (areSeveral && ignored == simplicity.inputs &&
      variations[0].shiftOfActual() > variations[0].base->comparison.tolerance())
    return;
  // If both of two equal inputs are ignored, it is something made from them that counts.
  if (contains(simplicity.words, " equals ") && ignored.size() == 2) ignored.clear();
  if (!ignored.empty() && simplicity.inputs.size() - ignored.size() <= 1) {
    findings.push_back({Telling::Cause, fmt::format("Where it fails, your code ignores {}. {}",
                                                    listedAsCode(ignored), right)});
    return;
  }
  const auto term =
      hasValue && simplicity.words.ends_with("zero") ? termOf(variations) : std::nullopt;
  if (term) {
    findings.push_back(
        {Telling::Relation, fmt::format("The part of {} that comes from {} {}.", quantity,
                                        listedAsCode(simplicity.inputs), term->text)});
  } else {
    findings.push_back(
        {simplicity.words.ends_with("identity") ? Telling::Condition : Telling::Dependence, right});
  }
}

/// Gives a draw the value of a like input: b's radius that of a, or `anchorB` that of `anchorA`.
Steering equalised(const Survey::Failure& failure, std::size_t place) {
  const NamedValues& inputs = failure.sample->call->inputs;
  const Numbers& drawn = failure.run->draws[place].numbers;
  const auto stemOf = [](const std::string& name) {
    const std::string member = memberOf(name);
    return !member.empty() && std::isupper(member.back()) != 0 ? member.substr(0, member.size() - 1)
                                                               : member;
  };
  for (const NamedValue& input : inputs) {
    if (std::ssize(input.value.numbers) != drawn.size() || numbersOf(input.value) != drawn)
      continue;
    for (const NamedValue& other : inputs) {
      const bool isLike = !stemOf(input.name).empty() && stemOf(other.name) == stemOf(input.name);
      const auto isOther = [&](const Draw& draw) {
        return draw.numbers.size() == drawn.size() && draw.numbers == numbersOf(other.value);
      };
      // One that was not drawn may be a default that switches something off.
      if (isLike && other.value.numbers != input.value.numbers &&
          std::ranges::any_of(failure.run->draws, isOther))
        return {{place, numbersOf(other.value)}};
    }
  }
  return {};
}

void simplifyDraws(Survey& survey, Findings& findings) {
  const Survey::Failure first = survey.firstFailures(1)[0];
  std::set<std::tuple<Draw::Kind, double, double>> ranges;
  for (std::size_t back = 1; back <= lookBack && placeOfDraw(first, back); ++back) {
    const Draw& draw = first.run->draws[*placeOfDraw(first, back)];
    const bool isNumber = draw.kind == Draw::Kind::Number;
    if (!isNumber) ranges.emplace(draw.kind, draw.low, draw.high);
    for (const bool equalises : {false, true}) {
      trySimplifying(
          survey,
          [&](const Survey::Failure& failure) -> Steering {
            const auto place = placeOfDraw(failure, back);
            if (!place || failure.run->draws[*place].kind != draw.kind) return {};
            return equalises  ? equalised(failure, *place)
                   : isNumber ? Steering()
                              : Steering{{*place, simplest(draw)}};
          },
          findings);
    }
  }
  // The same mistake may be made for each of two bodies.
  for (const auto& range : ranges) {
    if (!findings.empty()) return;
    trySimplifying(
        survey,
        [&](const Survey::Failure& failure) {
          Steering all;
          for (std::size_t back = 1; back <= lookBack && placeOfDraw(failure, back); ++back) {
            const Draw& draw = failure.run->draws[failure.sample->draws - back];
            if (std::tuple(draw.kind, draw.low, draw.high) == range)
              all[failure.sample->draws - back] = simplest(draw);
          }
          return all;
        },
        findings);
  }
}

void addOnce(Names& names, const Names& more) {
  for (const std::string& name : more) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  std::ranges::sort(names);
}

void shiftDraws(Survey& survey, Findings& findings) {
  const auto isPlain = [](const NamedValue& input) {
    return input.kind != NamedValue::Kind::Matrix;
  };
  const Survey::Failure first = survey.firstFailures(1)[0];
  Names missed;
  Names stray;
  bool isMatched = false;
  for (std::size_t back = 1; back <= lookBack && placeOfDraw(first, back); ++back) {
    const auto steer = [&](const Survey::Failure& failure) -> Steering {
      const auto place = placeOfDraw(failure, back);
      return place ? Steering{{*place, shifted(failure.run->draws[*place])}} : Steering();
    };
    const auto isMissed = [](const Variation& each) {
      return each.shiftOfExpected() > each.base->comparison.tolerance() &&
             each.shiftOfActual() < 1e-3 * each.shiftOfExpected();
    };
    const auto isStray = [](const Variation& each) {
      return each.shiftOfActual() > each.base->comparison.tolerance() &&
             each.shiftOfExpected() < 1e-6 * each.shiftOfActual();
    };
    const Variations variations = vary(survey, steer, [&](const Variation& each) {
      const std::size_t count = each.changed(isPlain).size();
      return count > 0 && count <= 2 && (isMissed(each) || isStray(each));
    });
    if (variations.empty() || variations[0].base != first.sample) continue;
    const Names names = variations[0].changed(isPlain);
    if (!std::ranges::all_of(variations,
                             [&](const Variation& each) { return each.changed(isPlain) == names; }))
      continue;
    // Other inputs may be worked out from the one that was drawn.
    Names drawn = names;
    std::erase_if(drawn, [&](const std::string& name) {
      const Numbers input = numbersOf(findNamed(first.sample->call->inputs, name)->value);
      const Numbers& draw = first.run->draws[*placeOfDraw(first, back)].numbers;
      return names.size() > 1 && (input.size() != draw.size() || input != draw);
    });
    if (std::ranges::all_of(variations, isMissed)) {
      addOnce(missed, drawn);
      isMatched |= !drawn.empty() && drawn != names;
    }
    if (std::ranges::all_of(variations, isStray) && names.size() == 1) addOnce(stray, names);
  }
  const std::string quantity = survey.quantityAt(survey.site);
  if (!missed.empty() && missed.size() <= 2)
    findings.push_back(
        {Telling::Condition,
         fmt::format(
             "In the first case that fails, {} does not follow a change of {}{}, but should.",
             quantity, listedAsCode(missed),
             isMatched ? " (with other inputs moved to match)" : "")});
  if (!stray.empty() && stray.size() <= 3)
    findings.push_back(
        {Telling::Dependence,
         fmt::format("Some changes of {} should leave {} as it is, but they change yours.",
                     listedAsCode(stray), quantity)});
}

}  // namespace

Findings probeDraws(Survey& survey) {
  Findings findings;
  const Sample& first = *survey.firstFailures(1)[0].sample;
  if (!first.call) return findings;
  simplifyDraws(survey, findings);
  if (first.hasValue() && first.actual().allFinite()) shiftDraws(survey, findings);
  return findings;
}

}  // namespace tumble
