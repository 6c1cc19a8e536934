#include "grader/engine/findings/laboratory.hpp"

#include <utility>

namespace tumble {
namespace {

// In units of work.
constexpr double costOfStarting = 100;
constexpr double costOfHanging = 2500;
constexpr double costOfRun = 1;
constexpr double costOfReusing = 0.4;
constexpr double costOfBodyStep = 0.25;

/// A check that draws until its inputs suit it may never end, once a draw is steered.
constexpr std::size_t mostDraws = 20'000;

/// "point 2 at (1, -0.5)" gives "point … at (…)".
std::string siteOf(const std::string& quantity) {
  const auto isDigit = [&](std::size_t i) {
    return i < quantity.size() && std::isdigit(static_cast<unsigned char>(quantity[i])) != 0;
  };
  std::string site;
  for (std::size_t i = 0; i < quantity.size();) {
    if (!isDigit(i) && !(quantity[i] == '-' && isDigit(i + 1))) {
      site += quantity[i++];
      continue;
    }
    const std::size_t end =
        std::min(quantity.find_first_not_of("0123456789.e+-", i), quantity.size());
    if (site.ends_with("…, ") || site.ends_with("…; "))
      site.resize(site.size() - 2);
    else
      site += "…";
    i = end;
  }
  return site;
}

NamedValues valuesAlong(const PendingCall::Walk& walk) {
  NamedValues values;
  walk([&](const NamedValue& value) { values.push_back(value); });
  return values;
}

void assignAlong(const PendingCall::Walk& walk, const NamedValues& values) {
  std::size_t next = 0;
  walk([&](NamedValue& value) {
    if (next < values.size() && values[next].name == value.name) value.value = values[next].value;
    ++next;
  });
}

/// Gives patched arguments back as they were, but for what the hook has added to them.
void takeBack(const NamedValues& real, const NamedValues& sent, NamedValues& outputs) {
  for (std::size_t i = 0; i < real.size(); ++i) {
    const std::vector<double>& patched = sent[i].value.numbers;
    if (patched == real[i].value.numbers) continue;
    const auto output = std::ranges::find(outputs, real[i].name, &NamedValue::name);
    if (output == outputs.end()) continue;
    std::vector<double>& numbers = output->value.numbers;
    if (numbers == patched) {
      numbers = real[i].value.numbers;
    } else if (output->kind != NamedValue::Kind::Rotation) {
      for (std::size_t n = 0; n < numbers.size(); ++n)
        numbers[n] += real[i].value.numbers[n] - patched[n];
    }
  }
}

/// A check counts on ending at its first failure, as when it tests a list's size before it reads
/// the list. So it goes on only past a miss in a real quantity.
bool isSafeToPass(const Comparison& comparison) {
  const auto isWhole = [](double number) { return number == std::round(number); };
  const std::vector<double>& actual = comparison.actual().numbers;
  const bool isCount =
      actual.size() == 1 && isWhole(actual[0]) && isWhole(comparison.expected().numbers[0]);
  return !isCount && std::isfinite(comparison.actual().size());
}

class Recorder : public Observer {
 public:
  Recorder(const Experiment& experiment, Trial& trial, MeteredWorker& worker,
           const std::function<bool(const std::string&)>& isOwn)
      : experiment_(experiment), trial_(trial), worker_(worker), isOwn_(isOwn) {}

  void make(const PendingCall& pending) override {
    const Patch* patch = experiment_.patch;
    if (patch != nullptr && patch->function != pending.function) patch = nullptr;
    const bool isRecorded =
        !experiment_.verdictOnly && !givenBeforeAside_ && isOwn_(pending.function);
    if (patch == nullptr && !isRecorded) return pending.perform();

    Call& call = unanswered_.emplace(Call{pending.function, valuesAlong(pending.inputs)});
    if (patch != nullptr) {
      makePatched(pending, *patch, call);
    } else {
      pending.perform();
      call.outputs = valuesAlong(pending.outputs);
    }
    // A request with no inputs only looks at the scene.
    if (!isRecorded || call.inputs.empty()) return;
    run.calls.push_back(std::make_shared<const Call>(*std::exchange(unanswered_, {})));
    situations_.push_back(trial_.situation);
    const bool isFirst = std::exchange(givens_, trial_.givens) != trial_.givens;
    if (isFirst || trial_.given.empty()) callsByInputs_[trial_.given] = run.calls.back();
  }

  bool letsPass(const Comparison& comparison) override {
    if (experiment_.verdictOnly) return false;
    record(comparison, false);
    return !comparison.passed() && isSafeToPass(comparison);
  }

  void aside(const std::function<void()>& work) override {
    if (experiment_.verdictOnly) return;
    const std::size_t givens = trial_.givens;
    givenBeforeAside_ = trial_.given;
    work();
    trial_.given = *std::exchange(givenBeforeAside_, {});
    trial_.givens = givens;
  }

  void note(const Comparison& comparison) override {
    if (!experiment_.verdictOnly) record(comparison, true);
  }

  /// For a failure that leaves no sample, as a crash or one of GoogleTest's own assertions does.
  /// The last call stands for it, and the calls before for cases that pass.
  void recordEnding(const std::string& site, bool isInCall) {
    if (isInCall && unanswered_) {
      run.calls.push_back(std::make_shared<const Call>(*unanswered_));
      situations_.push_back(trial_.situation);
    }
    for (std::size_t i = 0; i < std::max<std::size_t>(run.calls.size(), 1); ++i) {
      run.samples.push_back(
          {holds(i + 1 < run.calls.size(), site), site, i, run.draws.size(), nullptr});
      if (run.calls.empty()) break;
      run.samples.back().call = run.calls[i];
      run.samples.back().situation = situations_[i];
    }
  }

  void steer(Draw& draw) {
    if (run.draws.size() == mostDraws) throw std::runtime_error("too many draws");
    const auto found = experiment_.draws.find(run.draws.size());
    if (found != experiment_.draws.end() && found->second.size() == draw.numbers.size())
      draw.numbers = found->second;
    run.draws.push_back(draw);
  }

  Run run;

 private:
  void record(const Comparison& comparison, bool isNote) {
    const std::string site = siteOf(comparison.quantity());
    const std::size_t ordinal = ordinals_[site]++;
    run.samples.push_back({comparison, site, ordinal, run.draws.size(),
                           callsByInputs_[givenBeforeAside_.value_or(trial_.given)],
                           trial_.situation, trial_.terms, isNote, givenBeforeAside_.has_value()});
    const Sample* until = experiment_.until;
    if (until != nullptr && until->site == site && until->ordinal == ordinal) throw CheckEnded();
  }

  void makePatched(const PendingCall& pending, const Patch& patch, Call& call) {
    NamedValues sent = call.inputs;
    if (patch.before) {
      patch.before(sent);
      assignAlong(pending.inputs, sent);
    }
    if (patch.inNewProcess) worker_.startAfresh();
    for (int repeat = 0; repeat < patch.repeats; ++repeat) pending.perform();
    call.outputs = valuesAlong(pending.outputs);
    takeBack(call.inputs, sent, call.outputs);
    if (patch.after) patch.after(call.inputs, call.outputs);
    assignAlong(pending.outputs, call.outputs);
  }

  const Experiment& experiment_;
  Trial& trial_;
  MeteredWorker& worker_;
  const std::function<bool(const std::string&)>& isOwn_;
  std::optional<std::string> givenBeforeAside_;  ///< while work is done aside
  std::optional<Call> unanswered_;
  std::vector<std::string> situations_;  ///< of each call
  std::size_t givens_ = 0;
  std::map<std::string, std::shared_ptr<const Call>> callsByInputs_;
  std::map<std::string, std::size_t> ordinals_;
};

}  // namespace

Numbers numbersOf(const Value& value) {
  return Numbers::Map(value.numbers.data(), std::ssize(value.numbers));
}

const NamedValue* findNamed(const NamedValues& values, const std::string& name) {
  const auto found = std::ranges::find(values, name, &NamedValue::name);
  return found == values.end() ? nullptr : &*found;
}

bool Call::leavesAlone(const NamedValue& output) const {
  const NamedValue* input = findNamed(inputs, output.name);
  return input != nullptr && input->value.distanceTo(output.value) <= 1e-7 * input->value.size();
}

bool Call::doesAnything() const {
  return !std::ranges::all_of(outputs,
                              [&](const NamedValue& output) { return leavesAlone(output); });
}

const Sample* Run::firstFailure(const std::string& site) const {
  const auto found = std::ranges::find_if(samples, [&](const Sample& sample) {
    return sample.failed() && (site.empty() || sample.site == site);
  });
  return found == samples.end() ? nullptr : &*found;
}

const Sample* Run::verdict() const {
  const auto found = std::ranges::find_if(
      samples, [](const Sample& sample) { return sample.failed() && !sample.isNote; });
  return found == samples.end() ? nullptr : &*found;
}

const Sample* Run::inPlaceOf(const Sample& other) const {
  const auto found = std::ranges::find_if(samples, [&](const Sample& sample) {
    return sample.ordinal == other.ordinal && sample.site == other.site;
  });
  return found == samples.end() ? nullptr : &*found;
}

void MeteredWorker::restart() {
  hasScene = true;
  if (!forgets) startAfresh();
}

void MeteredWorker::startAfresh() {
  workLeft -= costOfStarting;
  WorkerConnection::restart();
}

double MeteredWorker::costOf(Packet request) const {
  constexpr double numbersPerBody = 15;
  const double sending = 1 + static_cast<double>(request.numbers().size() + lastReplySize_) / 300;
  if (request.read<std::string>() != "advance") return sending;
  const auto steps = static_cast<double>(request.read<std::size_t>());
  return sending + costOfBodyStep * steps * static_cast<double>(lastReplySize_) / numbersPerBody;
}

Packet MeteredWorker::exchange(const Packet& request) {
  // NaN would upset the map's order.
  const auto isNan = [](double number) { return std::isnan(number); };
  const bool isReusable = forgets && !hasScene && std::ranges::none_of(request.numbers(), isNan);
  const auto known = isReusable ? answers_.find(request.numbers()) : answers_.end();
  workLeft -= known == answers_.end() ? costOf(request) : costOfReusing;
  if (workLeft <= 0) throw CheckEnded();
  if (known != answers_.end()) return known->second;
  try {
    Packet reply = WorkerConnection::exchange(request);
    lastReplySize_ = reply.numbers().size();
    if (isReusable) answers_[request.numbers()] = reply;
    return reply;
  } catch (const SolutionFault& fault) {
    workLeft -= fault.kind == SolutionFault::Kind::TimedOut ? costOfHanging : costOfStarting;
    throw;
  }
}

Laboratory::Laboratory(std::string assignment, std::string check, WorkerSetup setup,
                       std::function<bool(const std::string&)> isOwn)
    : worker(std::move(setup)),
      assignment_(std::move(assignment)),
      check_(std::move(check)),
      isOwn_(std::move(isOwn)) {}

Run Laboratory::run(const Experiment& experiment) {
  if ((worker.workLeft -= costOfRun) <= 0) return {};
  const std::string& id = experiment.check.empty() ? check_ : experiment.check;
  Trial trial{worker, Random(experiment.seed, id)};
  Recorder recorder(experiment, trial, worker, isOwn_);
  trial.observer = &recorder;
  trial.random.steer = [&](Draw& draw) { recorder.steer(draw); };
  worker.hasScene = false;
  Run& run = recorder.run;
  try {
    for (const testing::TestInfo* test : findCheck(assignment_, id)->tests) {
      if (!trial.failure) runTest(*test, trial);
    }
    if (trial.failure && run.verdict() == nullptr) recorder.recordEnding("the check", false);
    run.passed = !isSpent() && run.verdict() == nullptr;
  } catch (const SolutionFault& fault) {
    using Kind = SolutionFault::Kind;
    if (fault.kind == Kind::NotANumber || fault.kind == Kind::Crashed)
      recorder.recordEnding("the call", true);
  } catch (...) {
    // Steered draws may be ones that the check cannot use.
  }
  // A note that is off explains nothing where no demand is missed.
  if (experiment.until == nullptr && run.verdict() == nullptr)
    std::erase_if(run.samples, [](const Sample& sample) { return sample.failed(); });
  run.seed = experiment.seed;
  run.check = id;
  run.ranScene = worker.hasScene;
  run.plots = std::move(trial.exhibit.plots);
  run.audit = std::move(trial.audit);
  return std::move(run);
}

}  // namespace tumble
