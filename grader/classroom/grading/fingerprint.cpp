#include "grader/classroom/grading/fingerprint.hpp"

#include <fmt/core.h>

#include <fstream>
#include <set>

#include "grader/engine/assignment/assignment.hpp"
#include "grader/system/files.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/installation.hpp"

namespace tumble {
namespace {

/// In pieces, because a program may be large.
std::string hashOfFile(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  std::string hash = stream ? "" : file.string();
  for (std::string piece(1 << 16, '\0'); stream;) {
    stream.read(piece.data(), static_cast<std::streamsize>(piece.size()));
    hash = hashOf({hash, piece.substr(0, static_cast<std::size_t>(stream.gcount()))});
  }
  return hash;
}

/// The version number is not enough: an instructor may have edited a check.
std::string hashOfGrader(const Marker& marker) {
  const Assignment& assignment = marker.assignment();
  const AssignmentCode code = loadAssignmentCode(assignment.name);
  std::set<fs::path> files{"/proc/self/exe",
                           libraryFolder() / "tumble-worker",
                           code.service,
                           code.checks,
                           assignment.graderFolder() / "assignment.toml",
                           assignment.graderFolder() / "hints.toml"};
  std::error_code absent;
  for (const auto& entry :
       fs::directory_iterator(assignment.sceneFile("x").parent_path(), absent)) {
    // Scenes, and the meshes and height fields that they name.
    const fs::path kind = entry.path().extension();
    if (kind == ".toml" || kind == ".obj" || kind == ".csv") files.insert(entry.path());
  }
  std::multiset<std::string> hashes{tumbleVersion(), marker.builder().toolchain().version,
                                    readSolution(assignment.referenceFolder(), assignment).hash()};
  if (const auto& second = marker.builder().compiler().second()) hashes.insert(second->version);
  for (const fs::path& file : files) hashes.insert(hashOfFile(file));
  return hashOf({hashes.begin(), hashes.end()});
}

}  // namespace

Fingerprint::Fingerprint(const Marker& marker, const Course& course) {
  const Rubric& rubric = marker.rubric();
  const std::string grader = hashOfGrader(marker);
  std::vector<std::string> facts{
      grader, fmt::format("{} {} {} {} {}", course.seed, course.seedIsSecret,
                          rubric.checkCpuSeconds, rubric.motionCpuSeconds, rubric.megabytes)};
  // Which checks run decides which task is blamed for a failure.
  for (const RubricItem& item : rubric.items)
    facts.push_back(item.check + (item.hidden ? "?" : ""));
  marks = hashOf(facts);
  videos = hashOf({grader, fmt::format("{} {}", rubric.videoCpuSeconds, rubric.megabytes)});
  const SubmissionLimits& limits = course.limits;
  intake = fmt::format("{} {} {} {} {}", limits.uploadMegabytes, limits.expandedMegabytes,
                       limits.entries, limits.nesting, limits.sourceMegabytes);
}

}  // namespace tumble
