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

/// What a report can show and link to from where it lies.
struct Surroundings {
  std::string handout{};  ///< the URL of the handout's page, if there is one
  ModelVideos model{};

  /// The result's folder, for a page that a platform hands out with no file beside it. Each video
  /// is then a still, which is read into the page.
  std::filesystem::path stillsFolder{};

  std::string classPage{};  ///< its URL, in a folder of results

  /// By scene, videos that are read into such a page in place of their stills.
  std::map<std::string, std::filesystem::path> smallVideos{};
};

/// Where a kit has the handout's page. A task's id is the anchor of its section.
std::string handoutPage(const Assignment& assignment);

std::string studentPage(const Result& result, const Assignment& assignment,
                        const Surroundings& around = {});

}  // namespace tumble
