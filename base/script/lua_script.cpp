// Each call of a script runs in a Lua thread, which can stand still while the scene is added to,
// and which is abandoned if it takes too long. Lua raises errors by longjmp, so no C++ object may
// be alive in a function that raises one.
#include <algorithm>
#include <cstdlib>
#include <ctime>

#include "base/script/lua_prelude.hpp"
#include "base/script/lua_values.hpp"

namespace tumble {
inline namespace framework {
namespace {

constexpr double mostScriptSeconds = 1;  // of CPU time, at a stretch
constexpr std::ptrdiff_t mostScriptBytes = 64 << 20;
constexpr int instructionsPerLook = 200;
// Lua would cut a long name short, so it gets these, and the real one is put in afterwards.
constexpr std::string_view scriptChunk = "=script", preludeChunk = "=prelude";

double threadSeconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

class LuaScript : public Script {
 public:
  LuaScript(std::string name, std::string text, ScriptFunctions functions)
      : name_(std::move(name)), text_(std::move(text)), functions_(std::move(functions)) {
    lua_setallocf(lua_, allocate, this);
    for (const luaL_Reg& library : {luaL_Reg{LUA_GNAME, luaopen_base},
                                    {LUA_MATHLIBNAME, luaopen_math},
                                    {LUA_STRLIBNAME, luaopen_string},
                                    {LUA_TABLIBNAME, luaopen_table},
                                    {LUA_UTF8LIBNAME, luaopen_utf8}}) {
      luaL_requiref(lua_, library.name, library.func, 1);
    }
    luaL_loadbufferx(lua_, luaPrelude.data(), luaPrelude.size(), preludeChunk.data(), "t");
    lua_call(lua_, 0, 1);
    lua_setfield(lua_, LUA_REGISTRYINDEX, vectorMetatable);
    for (auto& function : functions_) {
      lua_pushlightuserdata(lua_, &function);
      lua_pushcclosure(lua_, dispatch, 1);
      lua_setglobal(lua_, function.first.c_str());
    }
    thread_ = lua_newthread(lua_);
    lua_sethook(thread_, watchClock, LUA_MASKCOUNT, instructionsPerLook);
  }

  ~LuaScript() override { lua_close(lua_); }
  LuaScript(const LuaScript&) = delete;
  LuaScript& operator=(const LuaScript&) = delete;

  bool defines(const std::string& function) override {
    const bool isThere = pushGlobal(lua_, function) != LUA_TNIL;
    lua_pop(lua_, 1);
    return isThere;
  }

  State call(const std::string& function, const ScriptValues& arguments) override {
    lua_settop(thread_, 0);
    if (function.empty()) {
      if (luaL_loadbufferx(thread_, text_.data(), text_.size(), scriptChunk.data(), "t") != LUA_OK)
        return fail();
    } else if (pushGlobal(thread_, function) != LUA_TFUNCTION) {
      error_ = name_ + ": '" + function +
               "' must be a function, as the scene calls it; rename that variable";
      return State::Failed;
    }
    for (const ScriptValue& argument : arguments) pushLuaValue(thread_, argument);
    return run(static_cast<int>(arguments.size()));
  }

  State resume() override { return run(0); }

  std::size_t line() override {
    lua_Debug frame;
    for (int level = 0; lua_getstack(thread_, level, &frame) != 0; ++level) {
      lua_getinfo(thread_, "Sl", &frame);
      if (frame.source == scriptChunk)
        return static_cast<std::size_t>(std::max(frame.currentline, 1));
    }
    return 1;
  }

  std::string error() const override { return error_; }

 private:
  enum class Next { Return, Raise, Wait };

  static LuaScript& ownerOf(lua_State* lua) {
    void* owner = nullptr;
    lua_getallocf(lua, &owner);
    return *static_cast<LuaScript*>(owner);
  }

  /// Gives its type. The script's metatables have no say.
  static int pushGlobal(lua_State* lua, const std::string& name) {
    lua_pushglobaltable(lua);
    lua_pushstring(lua, name.c_str());
    const int type = lua_rawget(lua, -2);
    lua_remove(lua, -2);
    return type;
  }

  /// The limit binds only the script's own code, as a refusal raises an error.
  static void* allocate(void* owner, void* block, std::size_t before, std::size_t after) {
    LuaScript& script = *static_cast<LuaScript*>(owner);
    const std::ptrdiff_t growth = static_cast<std::ptrdiff_t>(after) -
                                  static_cast<std::ptrdiff_t>(block != nullptr ? before : 0);
    if (script.isInScript_ && growth > 0 && growth > mostScriptBytes - script.bytes_)
      return nullptr;
    script.bytes_ += growth;
    if (after > 0) return std::realloc(block, after);
    std::free(block);
    return nullptr;
  }

  /// A script can catch an error, but not a yield. Where it cannot yield, as inside table.sort, it
  /// gets an error at every instruction until it can.
  static void watchClock(lua_State* lua, lua_Debug* /*event*/) {
    LuaScript& script = ownerOf(lua);
    if (threadSeconds() < script.deadline_) return;
    if (script.error_.empty())
      script.noteError(
          "the script has run for a second without returning: is this an endless loop?");
    lua_sethook(lua, watchClock, LUA_MASKCOUNT, 1);
    lua_isyieldable(lua) != 0 ? lua_yield(lua, 0) : luaL_error(lua, "out of time");
  }

  static int dispatch(lua_State* lua) {
    LuaScript& script = ownerOf(lua);
    script.isInScript_ = false;
    const Next next = answer(lua);
    script.isInScript_ = true;
    return next == Next::Raise ? lua_error(lua) : next == Next::Wait ? lua_yield(lua, 0) : 1;
  }

  /// Calls one of the scene's functions, and pushes its value or its error.
  static Next answer(lua_State* lua) {
    const auto& [name, function] =
        *static_cast<ScriptFunctions::value_type*>(lua_touserdata(lua, lua_upvalueindex(1)));
    ScriptAnswer answer;
    try {
      ScriptValues arguments;
      for (int i = 1; i <= std::min(lua_gettop(lua), 8); ++i)
        arguments.push_back(readLuaValue(lua, i));
      answer = function(arguments);
    } catch (const std::invalid_argument& error) {
      answer.error = error.what();
    }
    if (answer.waits && lua_isyieldable(lua) == 0)
      answer.error = "it cannot be called from inside table.sort or string.gsub";
    if (!answer.error.empty())
      answer.value = {ScriptValue::Kind::Text, 0, name + ": " + answer.error};
    pushLuaValue(lua, answer.value);
    return !answer.error.empty() ? Next::Raise : answer.waits ? Next::Wait : Next::Return;
  }

  State run(int arguments) {
    deadline_ = threadSeconds() + mostScriptSeconds;
    int results = 0;
    isInScript_ = true;
    const int status = lua_resume(thread_, nullptr, arguments, &results);
    isInScript_ = false;
    if (status == LUA_ERRMEM && error_.empty())
      noteError("the script has used up its 64 MB of memory");
    if (!error_.empty()) return State::Failed;
    return status == LUA_OK ? State::Done : status == LUA_YIELD ? State::Waiting : fail();
  }

  void noteError(const std::string& cause) {
    error_ = name_ + ":" + std::to_string(line()) + ": " + cause;
  }

  /// With the error that is on the stack.
  State fail() {
    std::string cause = lua_isstring(thread_, -1) != 0 ? lua_tostring(thread_, -1)
                                                       : "an error that is not text was raised";
    if (cause.starts_with("prelude:")) cause.erase(0, cause.find(' ') + 1);
    noteError(cause);
    if (cause.starts_with("script:")) error_ = name_ + cause.substr(cause.find(':'));
    return State::Failed;
  }

  std::string name_, text_, error_;
  ScriptFunctions functions_;
  std::ptrdiff_t bytes_ = 0;
  double deadline_ = 0;
  bool isInScript_ = false;
  lua_State* lua_ = luaL_newstate();
  lua_State* thread_ = nullptr;
};

}  // namespace

std::unique_ptr<Script> makeLuaScript(const std::string& name, const std::string& text,
                                      ScriptFunctions functions) {
  return std::make_unique<LuaScript>(name, text, std::move(functions));
}

}  // namespace framework
}  // namespace tumble
