// Works out which of a solution's files one of them needs, and makes them fit for this machine.
#pragma once

#include "base/input/encoding.hpp"
#include "grader/engine/compile/solution.hpp"

namespace tumble {

/// The compiler must look in this folder of the sources after the system's.
constexpr const char* lastIncludeFolder = ".own";

/// `unit` and all that it includes from `files` and from base/: in UTF-8, with each #include spelt
/// as its file is, and with what only Microsoft's compiler knows put in standard terms. A solution
/// that built on Windows or macOS must build here. A header that the prelude has is left out.
/// `notes` is told what was put right, where the student may not expect it.
FileTree sourcesFor(const std::string& unit, const FileTree& files, const Assignment& assignment,
                    std::vector<std::string>* notes = nullptr);

/// The one of `files` that `name` means in `includer`: beside it, or from the top, or else the
/// nearest whose path ends most like it. Letter case and the kind of slash do not count.
std::optional<std::string> includedFile(const std::string& name, const std::string& includer,
                                        const FileTree& files);

/// The header of the kit that `name` means, as "base/…", however much stands before that.
std::optional<std::string> kitHeader(const std::string& name, const Assignment& assignment);

/// What an #include in `line` names, if it has one.
std::optional<std::string> includeIn(const std::string& line);

std::vector<std::string> quotedIncludes(const std::string& source);

}  // namespace tumble
