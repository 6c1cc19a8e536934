// Walks a hook's inputs or outputs by name: "ball.mass", "contacts[2].normal".
#pragma once

#include <functional>

#include "base/link/fields.hpp"
#include "grader/engine/checks/comparison.hpp"

namespace tumble {

struct NamedValue {
  enum class Kind { Number, Integer, Flag, Choice, ListSize, Vector, Rotation, Matrix };

  std::string name;
  Kind kind;
  Value value;
};
using NamedValues = std::vector<NamedValue>;

/// It may change the numbers, but not how many there are. They then replace the value's own.
using Visit = std::function<void(NamedValue&)>;

/// The name at `index` in a list with commas between, or else that index.
std::string nameAt(std::string_view names, std::size_t index);

/// `names` lists those of `values`, with commas between. Each name gets `prefix` before it.
template <class... T>
void walkAll(const Visit& visit, const std::string& prefix, std::string_view names, T&... values);

template <class T>
void walkNumber(const Visit& visit, const std::string& name, T& number) {
  using Kind = NamedValue::Kind;
  constexpr Kind kind = std::is_floating_point_v<T> ? Kind::Number
                        : std::is_same_v<T, bool>   ? Kind::Flag
                        : std::is_enum_v<T>         ? Kind::Choice
                                                    : Kind::Integer;
  NamedValue named{name, kind, static_cast<double>(number)};
  visit(named);
  if (named.value.numbers[0] == static_cast<double>(number)) return;
  try {
    number = Packet(named.value.numbers).read<T>();
  } catch (const MalformedPacket&) {
    // A number that the type cannot hold changes nothing.
  }
}

template <class T>
void walkMatrix(const Visit& visit, const std::string& name, T& matrix) {
  const bool isVector = matrix.cols() == 1;
  NamedValue named{name, isVector ? NamedValue::Kind::Vector : NamedValue::Kind::Matrix, 0};
  const Eigen::Index columns = matrix.cols();
  named.value.rows = isVector ? 1 : matrix.rows();
  named.value.numbers.clear();
  for (Eigen::Index i = 0; i < matrix.size(); ++i)
    named.value.numbers.push_back(static_cast<double>(matrix(i / columns, i % columns)));
  visit(named);
  for (Eigen::Index i = 0; const double number : named.value.numbers) {
    matrix(i / columns, i % columns) = static_cast<typename T::Scalar>(number);
    ++i;
  }
}

/// Visits the numbers, vectors and matrices that `value` is made of. Text is left out. A type whose
/// members are private may name them itself, in `Fields<T>::visitByName(value, each)`.
template <class T>
void walk(const Visit& visit, const std::string& name, T& value) {
  const auto byName = [&](std::string_view names, auto&... members) {
    walkAll(visit, name + ".", names, members...);
  };
  if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    walkNumber(visit, name, value);
  } else if constexpr (std::is_same_v<T, Quat>) {
    NamedValue named{name, NamedValue::Kind::Rotation, value};
    visit(named);
    const std::vector<double>& q = named.value.numbers;
    value = Quat(q[0], q[1], q[2], q[3]);
  } else if constexpr (requires { value.rows(); }) {
    walkMatrix(visit, name, value);
  } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, std::vector<bool>>) {
    return;
  } else if constexpr (requires { value[value.size()]; }) {
    NamedValue size{name + ".size()", NamedValue::Kind::ListSize,
                    static_cast<double>(value.size())};
    visit(size);
    for (std::size_t i = 0; i < value.size(); ++i)
      walk(visit, name + "[" + std::to_string(i) + "]", value[i]);
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    std::apply([&](auto&... members) { byName("", members...); }, value);
  } else if constexpr (requires { Fields<T>::visitByName(value, byName); }) {
    Fields<T>::visitByName(value, byName);
  } else if constexpr (requires { Fields<T>::names; }) {
    Fields<T>::visit(value, [&](auto&... members) { byName(Fields<T>::names, members...); });
  } else {
    Fields<T>::visit(value, [&](auto&... members) { byName("", members...); });
  }
}

template <class... T>
void walkAll(const Visit& visit, const std::string& prefix, [[maybe_unused]] std::string_view names,
             T&... values) {
  [[maybe_unused]] std::size_t index = 0;
  (walk(visit, prefix + nameAt(names, index++), values), ...);
}

}  // namespace tumble
