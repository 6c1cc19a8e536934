// The files with which an instructor starts an assignment of their own.
#pragma once

#include "grader/engine/compile/solution.hpp"

namespace tumble {

/// A small assignment that works.
FileTree skeletonNamed(const std::string& name);

/// All of `original` under another name, without Tumble's own tests of it.
FileTree copyNamed(const std::string& name, const Assignment& original);

}  // namespace tumble
