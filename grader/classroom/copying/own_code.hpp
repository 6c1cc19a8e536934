// The part of a solution that its author wrote, as one text for a detector of copying.
#pragma once

#include <set>

#include "grader/engine/compile/solution.hpp"

namespace tumble {

/// What every student was given.
class KitText {
 public:
  explicit KitText(const Assignment& assignment);

  /// The bodies of a file's functions, less what the kit has. Every line keeps its number.
  std::string ownPartOf(const std::string& source) const;

 private:
  std::set<std::string> bodies_, lines_;  ///< without white space
};

/// The lines of all of a solution's files, each file under a line with its name.
struct Listing {
  std::vector<std::string> lines;
  std::string own;  ///< as many lines, with only the author's own code

  Listing(const FileTree& files, const KitText& kit);
};

}  // namespace tumble
