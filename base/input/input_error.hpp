#pragma once

#include <stdexcept>

namespace tumble {

/// A fault in what the user gave. The message names the file, the place and the cause.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace tumble
