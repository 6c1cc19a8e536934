#pragma once

#include <fmt/format.h>

#include <stdexcept>

namespace tumble {

/// A fault in what the user gave. The message names the file, the place and the cause.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;

  template <class First, class... Rest>
  InputError(fmt::format_string<const First&, const Rest&...> format, const First& first,
             const Rest&... rest)
      : std::runtime_error(fmt::format(format, first, rest...)) {}
};

}  // namespace tumble
