// Works out which of a solution's files one of them needs.
#pragma once

#include <string>

#include "grader/compile/solution.hpp"

namespace tumble {

/// `unit` and all that it includes from `files`, made fit for this machine: in UTF-8, and with each
/// #include spelt as its file is. Windows and macOS forgive a wrong letter case, and Windows a
/// backslash, so a solution that built there must build here. An #include of base/ is made
/// harmless: the prelude has those headers, and the compiler is not told where Tumble is.
FileTree sourcesFor(const std::string& unit, const FileTree& files, const Assignment& assignment);

}  // namespace tumble
