// How much one student may hand in. A submission past a limit is unreadable, never a zero.
#pragma once

#include <cstdint>

namespace tumble {

struct SubmissionLimits {
  std::uint64_t uploadMegabytes = 4096;    ///< one file as it was handed in
  std::uint64_t expandedMegabytes = 8192;  ///< everything, once unpacked
  std::uint64_t entries = 200'000;
  std::uint64_t nesting = 4;  ///< archives within archives
  std::uint64_t sourceMegabytes = 128;
};

}  // namespace tumble
