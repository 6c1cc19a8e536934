// Opens what a student handed in. Text goes into memory; only reports, videos and inner archives
// touch the disk, under names that are chosen here.
#pragma once

#include "base/input/input_error.hpp"
#include "grader/classroom/course/course.hpp"
#include "grader/classroom/submissions/submission.hpp"
#include "grader/engine/compile/solution.hpp"

namespace tumble {

/// The submission is at fault, and needs a person. The message says why.
struct Unreadable : InputError {
  using InputError::InputError;
};

constexpr std::size_t mostSceneFileBytes = 8 << 20;

/// Whether it is a script, mesh, height field or level in a folder scenes/.
bool isSceneFile(const std::string& path);

struct Unpacked {
  FileTree sources;                 ///< an archive counts as a folder of the same name
  FileTree settings;                ///< TOML and CMake files
  std::vector<std::string> kept;    ///< the names of the reports and videos in `scratch`/kept
  std::vector<std::string> damage;  ///< the archives that were left out, and why
  std::vector<std::string> notes;
  FileTree sceneFiles{};  ///< those that fit into `mostSceneFileBytes`
};

/// Throws Unreadable or, if this machine is at fault, std::runtime_error.
Unpacked unpack(const std::vector<Upload>& uploads, const SubmissionLimits& limits,
                const std::filesystem::path& scratch);

}  // namespace tumble
