// A message between the grader and a solution: a list of numbers and nothing else.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

namespace tumble {

/// A packet that does not hold what its reader expects.
struct MalformedPacket : std::runtime_error {
  MalformedPacket() : std::runtime_error("malformed packet") {}
};

/// Specialised for each struct that travels: `Fields<T>::visit(value, each)` calls `each` with the
/// members. One list thus serves for both writing and reading.
template <class T>
struct Fields;

/// Reading trusts nothing: a count or an integer out of range throws MalformedPacket.
class Packet {
 public:
  Packet() = default;
  explicit Packet(std::vector<double> numbers) : numbers_(std::move(numbers)) {}

  const std::vector<double>& numbers() const { return numbers_; }

  template <class... T>
  void write(const T&... values) {
    // Visiting needs a mutable reference, but writing changes nothing through it.
    (transfer<true>(const_cast<T&>(values)), ...);
  }

  template <class T>
  T read() {
    T value{};
    transfer<false>(value);
    return value;
  }

  /// Reads the last value. Numbers that are left over mean that writer and reader disagree.
  template <class T>
  T readLast() {
    T value = read<T>();
    if (next_ != numbers_.size()) throw MalformedPacket();
    return value;
  }

 private:
  template <bool writing, class T>
  void transfer(T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      transferNumber<writing>(value);
    } else if constexpr (requires { value.push_back(value.front()); }) {
      std::size_t size = value.size();
      transferNumber<writing>(size);
      if constexpr (!writing) {
        const std::size_t left = numbers_.size() - next_;
        if (size > left) throw MalformedPacket();
        value.clear();  // a member may have a default that is not empty
        // A false count must not claim much more memory than the packet itself has.
        value.reserve(std::min(size, 2 * left * sizeof(double) / sizeof(value.front())));
      }
      for (std::size_t i = 0; i < size; ++i) {
        if constexpr (!writing) value.push_back({});
        transfer<writing>(value[i]);
      }
    } else if constexpr (requires { value.data() + value.size(); }) {
      for (decltype(value.size()) i = 0; i < value.size(); ++i) transfer<writing>(value.data()[i]);
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
      std::apply([&](auto&... members) { (transfer<writing>(members), ...); }, value);
    } else {
      Fields<T>::visit(value, [&](auto&... members) { (transfer<writing>(members), ...); });
    }
  }

  template <bool writing, class T>
  void transferNumber(T& value) {
    if constexpr (writing && std::is_same_v<T, char>) {
      numbers_.push_back(static_cast<unsigned char>(value));
    } else if constexpr (writing) {
      numbers_.push_back(static_cast<double>(value));
    } else {
      if (next_ == numbers_.size()) throw MalformedPacket();
      value = numberAs<T>(numbers_[next_++]);
    }
  }

  template <class T>
  static T numberAs(double number) {
    if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(number);
    } else if constexpr (std::is_enum_v<T>) {
      return static_cast<T>(numberAs<std::underlying_type_t<T>>(number));
    } else if constexpr (std::is_same_v<T, char>) {
      return static_cast<char>(numberAs<unsigned char>(number));
    } else {
      using Range = std::numeric_limits<T>;
      // A double rounds the largest 64-bit number up, to one that does not fit.
      const auto most = static_cast<double>(Range::max());
      const bool fits = number >= static_cast<double>(Range::min()) && number <= most;
      if (!fits || number != std::floor(number)) throw MalformedPacket();
      return number == most ? Range::max() : static_cast<T>(number);
    }
  }

  std::vector<double> numbers_;
  std::size_t next_ = 0;
};

}  // namespace tumble
