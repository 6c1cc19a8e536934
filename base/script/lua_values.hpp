// Values on their way into and out of Lua. None of this runs a script's code.
#pragma once

#include <lua.hpp>
#include <stdexcept>

#include "base/script/script.hpp"

namespace tumble {

/// The key in Lua's registry.
constexpr const char* vectorMetatable = "tumble.vector";

inline void pushLuaValue(lua_State* lua, const ScriptValue& value) {
  using Kind = ScriptValue::Kind;
  lua_checkstack(lua, 3);
  if (value.kind == Kind::Nothing) lua_pushnil(lua);
  if (value.kind == Kind::Flag) lua_pushboolean(lua, value.number != 0);
  if (value.kind == Kind::Number) lua_pushnumber(lua, value.number);
  if (value.kind == Kind::Text) lua_pushlstring(lua, value.text.data(), value.text.size());
  if (value.kind != Kind::Table) return;
  lua_newtable(lua);
  for (lua_Integer place = 1; const ScriptValue& item : value.items) {
    pushLuaValue(lua, item);
    lua_rawseti(lua, -2, place++);
  }
  if (value.items.size() == 3 && value.items[0].kind == Kind::Number)
    luaL_setmetatable(lua, vectorMetatable);
}

/// The value at an index from the bottom of the stack. Throws std::invalid_argument.
inline ScriptValue readLuaValue(lua_State* lua, int index, int depth = 0) {
  using Kind = ScriptValue::Kind;
  constexpr std::size_t mostItems = 32, mostText = 1000;
  const int type = lua_type(lua, index);
  if (type == LUA_TNIL) return {};
  if (type == LUA_TBOOLEAN) return {Kind::Flag, lua_toboolean(lua, index) != 0 ? 1.0 : 0.0};
  if (type == LUA_TNUMBER) return {Kind::Number, lua_tonumber(lua, index)};
  if (type == LUA_TSTRING && lua_rawlen(lua, index) <= mostText)
    return {Kind::Text, 0, lua_tostring(lua, index)};
  if (type == LUA_TSTRING) throw std::invalid_argument("a text may have at most 1000 bytes");
  if (type != LUA_TTABLE)
    throw std::invalid_argument(std::string("it cannot take a ") + lua_typename(lua, type));
  if (depth == 2) throw std::invalid_argument("the tables are nested too deeply");

  lua_checkstack(lua, 3);
  std::map<std::string, ScriptValue> named;
  std::map<lua_Integer, ScriptValue> listed;
  for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
    if (named.size() + listed.size() == mostItems)
      throw std::invalid_argument("a table is too long");
    const int top = lua_gettop(lua);
    ScriptValue& item = lua_type(lua, -2) == LUA_TSTRING ? named[readLuaValue(lua, top - 1).text]
                                                         : listed[lua_tointeger(lua, -2)];
    item = readLuaValue(lua, top, depth + 1);
  }
  const bool isList = listed.empty() ||
                      (listed.begin()->first == 1 && listed.rbegin()->first == std::ssize(listed));
  if (!isList) throw std::invalid_argument("a list has a gap in it: is one of its values nil?");
  if (!named.empty() && !listed.empty())
    throw std::invalid_argument("one of a table's values has no name");
  ScriptValue table{Kind::Table};
  for (auto& [place, item] : listed) table.items.push_back(std::move(item));
  for (auto& [key, item] : named) {
    table.keys.push_back(key);
    table.items.push_back(std::move(item));
  }
  return table;
}

}  // namespace tumble
