// Walks a hook's inputs or outputs by name: "ball.mass", "contacts[2].normal".
#pragma once

#include <fmt/core.h>

#include "base/link/fields.hpp"
#include "grader/engine/checks/comparison.hpp"
#include "grader/system/text.hpp"

namespace tumble {

using NamedValues = std::vector<std::pair<std::string, Value>>;

/// `names` lists those of `values`, with commas between. Each name gets `prefix` before it.
template <class... T>
void addNamed(NamedValues& all, const std::string& prefix, const std::string& names,
              const T&... values);

/// Adds the numbers, vectors and matrices that `value` is made of. Text is left out.
template <class T>
void addParts(NamedValues& all, const std::string& name, const T& value) {
  if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    all.emplace_back(name, static_cast<double>(value));
  } else if constexpr (std::is_same_v<T, Quat> || std::is_same_v<T, Mat3>) {
    all.emplace_back(name, value);
  } else if constexpr (requires { value.rows(); }) {
    all.emplace_back(name, 0).second.numbers.assign(value.data(), value.data() + value.size());
  } else if constexpr (requires { value[value.size()]; }) {
    for (std::size_t i = 0; i < value.size() && !std::is_same_v<T, std::string>; ++i) {
      addParts(all, fmt::format("{}[{}]", name, i), value[i]);
    }
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    std::apply([&](const auto&... members) { addNamed(all, name + ".", "", members...); }, value);
  } else {
    std::string names;
    if constexpr (requires { Fields<T>::names; }) names = Fields<T>::names;
    Fields<T>::visit(const_cast<T&>(value),
                     [&](const auto&... members) { addNamed(all, name + ".", names, members...); });
  }
}

template <class... T>
void addNamed(NamedValues& all, const std::string& prefix, const std::string& names,
              const T&... values) {
  const std::vector<std::string> list = split(names, ',');
  [[maybe_unused]] auto next = [&, i = std::size_t(0)]() mutable {
    const std::string name = i < list.size() ? trimmed(list[i]) : std::to_string(i);
    ++i;
    return prefix + (name.starts_with("it.") ? name.substr(3) : name);
  };
  (addParts(all, next(), values), ...);
}

}  // namespace tumble
