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

/// The page that lies in the result's folder, and links to the videos there.
std::string studentPage(const Result& result, const Assignment& assignment,
                        const ModelVideos& model = {});

/// The page as a platform hands it out, with no file beside it. Each video is a still, read from
/// `folder`, and the command that renders it.
std::string standaloneStudentPage(const Result& result, const Assignment& assignment,
                                  const std::filesystem::path& folder);

}  // namespace tumble
