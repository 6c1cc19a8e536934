// Copies of a student's videos that are small enough to go into their page.
#pragma once

#include "grader/classroom/grading/results_folder.hpp"

namespace tumble {

/// The files, by scene, of as many as fit into `bytes`. Each is made once. One that cannot be made
/// is left out, and the page then has its still.
std::map<std::string, fs::path> smallVideos(const ResultsFolder& folder, const Result& result,
                                            std::uint64_t bytes);

}  // namespace tumble
