// Gives reports a handout to link to. A kit has its pages; elsewhere they have to be made.
#pragma once

#include "grader/classroom/course/course.hpp"

namespace tumble {

using DocsMaker = FileTree (*)(const Assignment&, const Rubric&, const Course&);

/// Only a program that can make kits has one.
bool registerDocsMaker(DocsMaker maker) noexcept;

/// A kit's docs/ folder, or nothing if this program cannot make it.
FileTree docsFor(const Marker& marker, const Course& course, Progress& progress);

/// The handout's URL as seen from `report`, or nothing. Outside a kit, it writes the pages to a
/// folder beside the report.
std::string handoutBeside(const std::filesystem::path& report, const Marker& marker,
                          const Course& course);

}  // namespace tumble
