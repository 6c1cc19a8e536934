// Works out what brings a student's kit up to a newer one, and keeps their work.
#pragma once

#include "grader/authoring/updates/journal.hpp"

namespace tumble {

struct KitUpdate {
  std::vector<FileChange> changes{};
  std::vector<std::string> newStubs{};
  std::vector<std::string> kept{};   ///< changed by both; the new version goes to PATH.new
  std::vector<std::string> notes{};  ///< the instructor's, on each fix that the kit lacks
  std::size_t revision = 1;
};

/// Throws InputError if the folder is not a kit.
void requireKit(const fs::path& kit);

/// `newer` is a kit's folder or an archive of one. Throws InputError.
KitUpdate plannedUpdate(const fs::path& newer, const fs::path& kit);

}  // namespace tumble
