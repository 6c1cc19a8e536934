// What runs before every script. It gives the metatable of vectors.
#pragma once

#include <string_view>

namespace tumble {

constexpr std::string_view luaPrelude = R"lua(
dofile, loadfile, load, collectgarbage, warn, string.dump = nil

-- Every run draws the same numbers, and goes through a table's keys in the same order.
local seed = math.randomseed
function math.randomseed(number) seed(number or 1) end
seed(1)

local next, type, sort, pcall, setmetatable = next, type, table.sort, pcall, setmetatable
local function precedes(a, b)
  if type(a) ~= type(b) then return type(a) < type(b) end
  return (type(a) == "number" or type(a) == "string") and a < b
end
local unordered = pairs
function pairs(t)
  local step, state, first = unordered(t)
  if step ~= next then return step, state, first end
  local keys, at = {}, 0
  for key in next, t do keys[#keys + 1] = key end
  sort(keys, precedes)
  return function()
    repeat at = at + 1 until keys[at] == nil or t[keys[at]] ~= nil
    return keys[at], t[keys[at]]
  end
end

-- Lua cannot interrupt a finaliser or an error handler, so neither may hold the script's code.
function _G.setmetatable(t, meta)
  if type(meta) == "table" and rawget(meta, "__gc") ~= nil then error("__gc is not available", 2) end
  return setmetatable(t, meta)
end
local function handled(handler, ok, ...)
  if ok then return ok, ... end
  return false, handler(...)
end
function xpcall(work, handler, ...) return handled(handler, pcall(work, ...)) end

local vector, places = {}, {x = 1, y = 2, z = 3}
local function vec(x, y, z) return setmetatable({x, y, z}, vector) end
function vector.__index(v, key) return places[key] and rawget(v, places[key]) end
function vector.__newindex(v, key, value) rawset(v, places[key] or key, value) end
function vector.__add(a, b) return vec(a[1] + b[1], a[2] + b[2], a[3] + b[3]) end
function vector.__sub(a, b) return vec(a[1] - b[1], a[2] - b[2], a[3] - b[3]) end
function vector.__mul(v, s)
  if type(v) == "number" then v, s = s, v end
  if type(s) == "table" then error("two vectors cannot be multiplied; use dot or cross", 2) end
  return vec(v[1] * s, v[2] * s, v[3] * s)
end
function vector.__div(v, s) return v * (1 / s) end
function vector.__unm(v) return v * -1 end
function vector.__tostring(v) return ("(%g, %g, %g)"):format(v[1], v[2], v[3]) end
function vector.__concat(a, b) return tostring(a) .. tostring(b) end
_G.vec = vec
function dot(a, b) return a[1] * b[1] + a[2] * b[2] + a[3] * b[3] end
function cross(a, b)
  return vec(a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1])
end
function length(v) return math.sqrt(v[1] ^ 2 + v[2] ^ 2 + v[3] ^ 2) end
return vector
)lua";

}  // namespace tumble
