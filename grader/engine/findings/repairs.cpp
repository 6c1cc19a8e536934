#include "grader/engine/findings/repairs.hpp"

#include <fmt/format.h>

#include <numbers>

#include "grader/engine/findings/features.hpp"
#include "grader/engine/findings/finding.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using ValueKind = NamedValue::Kind;

/// "contacts[].normal" for "contacts[2].normal".
std::string forEveryIndex(std::string name) {
  const std::size_t open = name.find('[');
  return open == std::string::npos ? name : name.erase(open + 1, name.find(']') - open - 1);
}

/// One value, the same member of several arguments, or that of every element of a list.
struct Target {
  std::vector<std::string> names;
  ValueKind kind;
  std::size_t size;

  std::string words() const { return listedAsCode(names); }
  bool has(const std::string& name) const {
    return std::ranges::count(names, name) > 0 ||
           (contains(names[0], "[]") && names[0] == forEveryIndex(name));
  }
  bool isLike(const Target& other) const { return kind == other.kind && size == other.size; }
  bool isReal() const { return kind == ValueKind::Number || kind == ValueKind::Vector; }
};
using Targets = std::vector<Target>;

/// `lists` has the sizes of the lists that `values` come from.
Targets targetsAmong(const NamedValues& values, const NamedValues& lists, bool withGroups) {
  Targets targets;
  std::map<std::string, Target> groups;
  for (const NamedValue& value : values) {
    const Target target{{value.name}, value.kind, value.value.numbers.size()};
    const std::string every = forEveryIndex(value.name);
    // Code treats the elements of a long list alike.
    const NamedValue* size =
        findNamed(lists, value.name.substr(0, value.name.find('[')) + ".size()");
    if (size == nullptr || size->value.size() <= 2) targets.push_back(target);
    if (every != value.name) {
      groups.emplace(every, Target{{every}, target.kind, target.size});
    } else if (const auto [group, isNew] = groups.emplace(memberOf(value.name), target); !isNew) {
      group->second.names.push_back(value.name);
    }
  }
  for (const auto& [member, group] : groups) {
    const bool isGroup = contains(member, "[]") || (!member.empty() && group.names.size() > 1);
    if (withGroups && isGroup)
      targets.insert(contains(member, "[]") ? targets.begin() : targets.end(), group);
  }
  return targets;
}

/// The new numbers, from a value's own and those of the operand.
using Rule = std::function<Numbers(const Numbers& own, const Numbers& operand)>;

struct Edit {
  Target target;
  Rule rule;
  std::string
      operand{};  ///< an input or else an output; if empty, the input of the value's own name
};

void apply(const std::vector<Edit>& edits, const NamedValues& inputs, NamedValues& values) {
  std::vector<std::pair<NamedValue*, Numbers>> changes;
  for (const Edit& edit : edits) {
    for (NamedValue& value : values) {
      if (!edit.target.has(value.name)) continue;
      const std::string& name = edit.operand.empty() ? value.name : edit.operand;
      const NamedValue* operand = findNamed(inputs, name);
      if (operand == nullptr) operand = findNamed(values, name);
      if (operand != nullptr && value.value.numbers.size() == edit.target.size)
        changes.emplace_back(&value, edit.rule(numbersOf(value.value), numbersOf(operand->value)));
    }
  }
  for (const auto& [value, numbers] : changes) {
    if (numbers.allFinite() && numbers.size() == std::ssize(value->value.numbers))
      value->value.numbers.assign(numbers.begin(), numbers.end());
  }
}

Rule times(double factor) {
  return [=](const Numbers& x, const Numbers&) -> Numbers { return factor * x; };
}
Rule eachNumber(double (*function)(double)) {
  return [=](const Numbers& x, const Numbers&) -> Numbers { return x.unaryExpr(function); };
}
Rule plusOperand(double sign) {
  return [=](const Numbers& x, const Numbers& y) -> Numbers {
    return x.size() == y.size() ? Numbers(x + sign * y) : x;
  };
}
Rule timesOperand(double exponent) {
  return
      [=](const Numbers& x, const Numbers& y) -> Numbers { return std::pow(y[0], exponent) * x; };
}
Numbers theOperand(const Numbers& /*own*/, const Numbers& operand) {
  return operand;
}
Numbers inverseOf(const Numbers& x, const Numbers& /*operand*/) {
  if (x.size() == 4) return Eigen::Vector4d(x[0], -x[1], -x[2], -x[3]);
  const Mat3 inverse = Mat3(x.data()).inverse();
  return Numbers::Map(inverse.data(), 9);
}
/// For a vector, a matrix as a tensor, or a rotation.
Rule turnedByOperand(bool back) {
  return [=](const Numbers& x, const Numbers& y) -> Numbers {
    const Mat3 turn = matrixOfRotation(back ? inverseOf(y, y) : y);
    if (x.size() == 3) return turn * Vec3(x);
    if (x.size() == 4) return numbersOf(Quat(turn * matrixOfRotation(x)));
    const Mat3 turned = turn * Mat3(x.data()) * turn.transpose();
    return Numbers::Map(turned.data(), 9);
  };
}

/// A rule, and how the value must have been for that rule to put it right.
struct Undoing {
  std::string was;
  Rule rule;
  std::string operand{};
};

std::vector<Undoing> plainUndoings(const Target& target) {
  using std::numbers::pi;
  const std::vector<Undoing> byOne{{"too small by 1", eachNumber([](double x) { return x + 1; })},
                                   {"too large by 1", eachNumber([](double x) { return x - 1; })}};
  const Rule fromOne = eachNumber([](double x) { return 1 - x; });
  if (target.kind == ValueKind::Flag || target.kind == ValueKind::Choice)
    return {{"the other way round", fromOne}};
  // A result that is a count may be the check's own, and not the hook's.
  if (target.kind == ValueKind::Integer)
    return target.has("result") ? std::vector<Undoing>() : byOne;
  if (target.kind == ValueKind::Rotation || target.size == 9) return {{"inverted", inverseOf}};
  if (!target.isReal()) return {};
  std::vector<Undoing> all{{"with the opposite sign", times(-1)},
                           {"half as large", times(2)},
                           {"twice as large", times(0.5)}};
  if (target.kind == ValueKind::Vector) {
    all.push_back({"not normalised",
                   [](const Numbers& x, const Numbers&) -> Numbers { return x.normalized(); }});
    for (Eigen::Index axis = 0; axis < 3 && target.size == 3; ++axis) {
      all.push_back({fmt::format("with the opposite sign in {}", "xyz"[axis]),
                     [=](Numbers x, const Numbers&) {
                       x[axis] *= -1;
                       return x;
                     }});
    }
    if (target.size == 2)
      all.push_back({"with x and y exchanged",
                     [](const Numbers& x, const Numbers&) -> Numbers { return x.reverse(); }});
    return all;
  }
  all.insert(
      all.end(),
      {{"inverted", eachNumber([](double x) { return 1 / x; })},
       {"squared", eachNumber([](double x) { return std::sqrt(x); })},
       {"as its square root", eachNumber([](double x) { return x * x; })},
       {"subtracted from 1", fromOne},
       {"subtracted from π", eachNumber([](double x) { return std::copysign(pi, x) - x; })},
       {"not wrapped into −π to π", eachNumber([](double x) { return std::remainder(x, 2 * pi); })},
       {"off by π", eachNumber([](double x) { return std::remainder(x + pi, 2 * pi); })},
       {"times π/180", times(180 / pi)},
       {"times 180/π", times(pi / 180)}});
  all.insert(all.end(), byOne.begin(), byOne.end());
  return all;
}

/// `stage` 0 has turns and offsets, and 1 has products.
std::vector<Undoing> undoingsBy(const Target& target, const Target& operand, int stage) {
  const std::string& name = operand.names[0];
  const std::string words = operand.words();
  if (target.has(name)) return {};
  if (stage == 1) {
    if (operand.kind != ValueKind::Number || (!target.isReal() && target.size != 9)) return {};
    return {{"multiplied by " + words, timesOperand(-1), name},
            {"divided by " + words, timesOperand(1), name}};
  }
  if (operand.kind == ValueKind::Rotation &&
      (target.size == 3 || target.size == 9 || target.kind == ValueKind::Rotation)) {
    return {{"with one turn too few by " + words, turnedByOperand(false), name},
            {"with one turn too many by " + words, turnedByOperand(true), name}};
  }
  if (!target.isReal() || !target.isLike(operand)) return {};
  return {{"with " + words + " added", plusOperand(-1), name},
          {"with " + words + " subtracted", plusOperand(1), name}};
}

class RepairList {
 public:
  RepairList(const Call& call, const std::function<bool(const std::string&)>& matters)
      : call_(call) {
    NamedValues set = call.inputs;
    std::erase_if(set, [](const NamedValue& input) {
      return input.kind == ValueKind::ListSize ||
             (input.value.size() == 0 && input.value.numbers.size() > 1);
    });
    operands_ = targetsAmong(set, call.inputs, false);
    std::erase_if(set, [&](const NamedValue& input) { return !matters(input.name); });
    inputs_ = targetsAmong(set, call.inputs, true);
    NamedValues written = call.outputs;
    std::erase_if(written, [&](const NamedValue& output) { return call.leavesAlone(output); });
    outputs_ = targetsAmong(written, call.outputs, true);
  }

  std::vector<Repair> build() && {
    addChangesOfArguments();
    addMixUps();
    addUndoings(plainUndoings);
    addNeutralInputs();
    repairs_.push_back(
        {"One call does too little: if it is made ten times in a row, this check passes.",
         {.function = call_.function, .repeats = 10}});
    for (const int stage : {0, 1}) {
      for (const Target& operand : operands_)
        addUndoings([&](const Target& target) { return undoingsBy(target, operand, stage); });
    }
    return std::move(repairs_);
  }

 private:
  void onInputs(const std::string& words, const std::vector<Edit>& edits) {
    repairs_.push_back(
        {words, {call_.function, [=](NamedValues& inputs) { apply(edits, inputs, inputs); }}});
  }
  void onOutputs(const std::string& words, const std::vector<Edit>& edits) {
    const auto after = [=](const NamedValues& inputs, NamedValues& outputs) {
      apply(edits, inputs, outputs);
    };
    repairs_.push_back(
        {words + ". With that put right, this check passes.", {call_.function, {}, after}});
  }

  void addUndoings(const std::function<std::vector<Undoing>(const Target&)>& undoingsOf) {
    for (const Target& output : outputs_) {
      for (const Undoing& undoing : undoingsOf(output)) {
        onOutputs(fmt::format("Your code gives {} {}", output.words(), undoing.was),
                  {{output, undoing.rule, undoing.operand}});
      }
    }
    for (const Target& input : inputs_) {
      for (const Undoing& undoing : undoingsOf(input)) {
        onInputs(fmt::format("Your code acts as if it got {} {}. Given inputs that make up for "
                             "that, it passes this check.",
                             input.words(), undoing.was),
                 {{input, undoing.rule, undoing.operand}});
      }
    }
  }

  /// For outputs that are also inputs.
  void addChangesOfArguments() {
    const auto changeTimes = [](double factor) -> Rule {
      return
          [=](const Numbers& x, const Numbers& old) -> Numbers { return old + factor * (x - old); };
    };
    for (const Target& output : outputs_) {
      if (output.names[0].starts_with("result")) continue;
      const std::string words = output.words();
      onOutputs(fmt::format("Your code changes {}, and should not", words), {{output, theOperand}});
      if (!output.isReal()) continue;
      onOutputs(fmt::format("Your code changes {} in the opposite direction", words),
                {{output, changeTimes(-1)}});
      onOutputs(fmt::format("Your code changes {} by half as much as it should", words),
                {{output, changeTimes(2)}});
      onOutputs(fmt::format("Your code changes {} by twice as much as it should", words),
                {{output, changeTimes(0.5)}});
      onOutputs(fmt::format("Your code overwrites {} where it should add to it", words),
                {{output, plusOperand(1)}});
      onOutputs(fmt::format("Your code adds to {} where it should set it", words),
                {{output, plusOperand(-1)}});
    }
    for (const Target& output : targetsAmong(call_.outputs, call_.outputs, false)) {
      // A force may be left uncleared. Without its mass, a body would only be excused by the check.
      if (output.kind != ValueKind::Vector ||
          numbersOf(findNamed(call_.outputs, output.names[0])->value).isZero(0))
        continue;
      onOutputs(fmt::format("Your code does not leave {} at zero", output.words()),
                {{output, times(0)}});
    }
  }

  void addMixUps() {
    for (const Target& input : inputs_) {
      const bool isListedId = input.kind == ValueKind::Integer && contains(input.names[0], "[");
      if (input.names.size() > 1 || contains(input.names[0], "[]") || isListedId) continue;
      for (const Target& other : operands_) {
        if (!input.isLike(other) || input.names == other.names) continue;
        const Edit copy{input, theOperand, other.names[0]};
        onInputs(
            fmt::format(
                "Your code acts as if it mixed up {} and {}: given them the other way round, it "
                "passes this check.",
                input.words(), other.words()),
            {copy, {other, theOperand, input.names[0]}});
        onInputs(fmt::format("Your code acts as if it used {} in place of {}: given the second for "
                             "both, it passes this check.",
                             input.words(), other.words()),
                 {copy});
      }
    }
  }

  void addNeutralInputs() {
    for (const Target& input : inputs_) {
      const auto addNeutral = [&](const char* words, const Rule& rule) {
        onInputs(fmt::format("Your code lets {} count where it should not: given {} for it, it "
                             "passes this check.",
                             input.words(), words),
                 {{input, rule}});
      };
      if (input.isReal()) addNeutral("zero", times(0));
      if (input.kind == ValueKind::Number) addNeutral("1", eachNumber([](double) { return 1.0; }));
      if (input.kind == ValueKind::Rotation)
        addNeutral("the identity",
                   [](const Numbers&, const Numbers&) -> Numbers { return Numbers::Unit(4, 0); });
    }
  }

  const Call& call_;
  Targets inputs_;
  Targets outputs_;
  Targets operands_;
  std::vector<Repair> repairs_;
};

}  // namespace

std::vector<Repair> repairsFor(const Call& call,
                               const std::function<bool(const std::string&)>& matters) {
  return RepairList(call, matters).build();
}

}  // namespace tumble
