// report.html: one student's marks, failures and videos.
#pragma once

#include "grader/engine/assignment/assignment.hpp"
#include "grader/engine/marks/result.hpp"

namespace tumble {

/// The reference's videos, to show beside the student's.
struct ModelVideos {
  std::string folder;  ///< of its result, relative to the student's
  std::vector<Clip> clips;
};

/// The page that lies in the result's folder, and links to the videos there. With `stillsFolder`,
/// it is as a platform hands it out, with no file beside it: each video is a still, read from that
/// folder, and the command that renders it.
std::string studentPage(const Result& result, const Assignment& assignment,
                        const ModelVideos& model = {},
                        const std::filesystem::path& stillsFolder = {});

}  // namespace tumble
