// Runs a check again and again on a worker of its own, with changes, and records what happens.
// Nothing that happens here reaches a mark.
#pragma once

#include <map>

#include "grader/engine/checks/trial.hpp"
#include "grader/engine/worker/worker_connection.hpp"

namespace tumble {

using Numbers = Eigen::VectorXd;

/// A matrix goes row by row, and a rotation as w, x, y, z.
Numbers numbersOf(const Value& value);

/// Null if there is none of that name.
const NamedValue* findNamed(const NamedValues& values, const std::string& name);

struct Call {
  std::string function;
  NamedValues inputs{};
  NamedValues outputs{};

  /// Whether it has a result, or changes an argument.
  bool doesAnything() const;
  /// Whether this output is an argument that comes back as it went in.
  bool leavesAlone(const NamedValue& output) const;
};

/// One comparison that a check made.
struct Sample {
  Comparison comparison;
  std::string site;     ///< its quantity without the numbers, which is alike in every draw
  std::size_t ordinal;  ///< how many of that site came before it in the run
  std::size_t draws;    ///< how many random draws came before it
  std::shared_ptr<const Call> call;  ///< the first on the inputs that the check has named, if any

  std::string situation{};                ///< as the check's `inCase` has it
  std::map<std::string, double> terms{};  ///< and its `noteTerm`
  bool isNote = false;
  bool isAside = false;  ///< it was measured by other calls than `call`

  bool failed() const { return !comparison.passed(); }
  /// A small case may pass with a mistake that the tolerance hides.
  bool isPlainlyRight() const { return hasValue() ? comparison.strain() < 0.05 : !failed(); }
  bool hasValue() const { return comparison.demand() == Comparison::Demand::Near; }
  Numbers actual() const { return numbersOf(comparison.actual()); }
  Numbers expected() const { return numbersOf(comparison.expected()); }
};
using Samples = std::vector<const Sample*>;

/// A change to every call of one function. The check does not see changed inputs.
struct Patch {
  std::string function;
  std::function<void(NamedValues& inputs)> before{};
  std::function<void(const NamedValues& inputs, NamedValues& outputs)> after{};
  int repeats = 1;
  bool inNewProcess = false;
};

struct Experiment {
  std::uint64_t seed;
  std::string check{};  ///< if it is another than the laboratory's own
  const Patch* patch = nullptr;
  std::map<std::size_t, Numbers> draws{};  ///< these replace the random draws at those places
  bool verdictOnly = false;                ///< record nothing, and stop at the first failure
  const Sample* until = nullptr;           ///< stop at the sample that has this one's place
};

struct Run {
  std::uint64_t seed = 0;
  bool passed = false;
  std::string check{};
  bool ranScene = false;
  std::vector<Sample> samples{};
  std::vector<Draw> draws{};
  std::vector<std::shared_ptr<const Call>> calls{};
  std::vector<Plot> plots{};
  Audit audit{};

  /// Of that site, or of any. Both give null if there is none.
  const Sample* firstFailure(const std::string& site = "") const;
  const Sample* inPlaceOf(const Sample& other) const;
  /// The first failure that is not a note's.
  const Sample* verdict() const;
};

/// Work is counted, not timed, so that one solution gets the same findings on every machine. A unit
/// is about one call of a hook.
class MeteredWorker : public WorkerConnection {
 public:
  explicit MeteredWorker(WorkerSetup setup) : WorkerConnection(std::move(setup)) {}

  /// A check restarts its worker for each scene. That is put off while the solution `forgets`.
  void restart() override;
  void allowLongRun() override {}
  void startAfresh();

  double workLeft = 0;    ///< without any, a call throws CheckEnded
  bool forgets = false;   ///< no call is known to affect a later one, so answers may be reused
  bool hasScene = false;  ///< calls then change a world, so no answer is reused

 private:
  Packet exchange(const Packet& request) override;
  double costOf(Packet request) const;

  std::map<std::vector<double>, Packet> answers_;
  std::size_t lastReplySize_ = 0;
};

class Laboratory {
 public:
  /// `isOwn` tells the functions that the check is about from those that it only uses.
  Laboratory(std::string assignment, std::string check, WorkerSetup setup,
             std::function<bool(const std::string& function)> isOwn);

  /// A run that crashes, hangs or uses up the work has not passed, and keeps what it had by then.
  Run run(const Experiment& experiment);

  bool isSpent() const { return worker.workLeft <= 0; }

  MeteredWorker worker;

 private:
  std::string assignment_;
  std::string check_;
  std::function<bool(const std::string&)> isOwn_;
};

}  // namespace tumble
