// The kinds of flag that a result can have, and what to do about each.
#pragma once

#include <span>
#include <string_view>

namespace tumble {

struct FlagKind {
  std::string_view kind;
  const char* heading;
  bool bearsOnMark;
  const char* advice;  ///< names of keys and options stand in backticks
};

/// The gravest come first.
std::span<const FlagKind> flagKinds();

}  // namespace tumble
