// A script as a running scene sees it, whatever the assignment. The interpreter belongs to the
// program that loads a solution, so no exception may cross this interface.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace tumble {
inline namespace framework {

struct ScriptValue {
  enum class Kind { Nothing, Flag, Number, Text, Table };

  Kind kind = Kind::Nothing;
  double number = 0;  ///< of a flag too
  std::string text{};
  std::vector<ScriptValue> items{};
  std::vector<std::string> keys{};  ///< one for each item, or none if the table is a list
};
using ScriptValues = std::vector<ScriptValue>;

/// What one of the scene's functions does to the script that called it.
struct ScriptAnswer {
  ScriptValue value{};
  std::string error{};
  bool waits = false;  ///< the script stands still until it is resumed
};
using ScriptFunctions = std::map<std::string, std::function<ScriptAnswer(const ScriptValues&)>>;

class Script {
 public:
  enum class State { Done, Waiting, Failed };

  virtual ~Script() = default;

  virtual bool defines(const std::string& function) = 0;

  /// With no function's name, it runs the script's own text.
  virtual State call(const std::string& function, const ScriptValues& arguments) = 0;
  virtual State resume() = 0;

  /// The line that it stands at.
  virtual std::size_t line() = 0;

  /// Why it has failed, as "name:line: cause".
  virtual std::string error() const = 0;
};

/// A Lua script that can call `functions`, and can reach nothing else outside itself.
std::unique_ptr<Script> makeLuaScript(const std::string& name, const std::string& text,
                                      ScriptFunctions functions);

using ScriptMaker = decltype(&makeLuaScript);
constexpr const char* scriptMakerName = "tumbleScriptMaker";

/// Gives a solution's library the interpreter. `symbol` is its `scriptMakerName`.
inline void lendInterpreter(void* symbol) {
  if (symbol != nullptr) *static_cast<ScriptMaker*>(symbol) = makeLuaScript;
}

}  // namespace framework
}  // namespace tumble

extern "C" [[gnu::visibility("default")]] tumble::ScriptMaker tumbleScriptMaker;
