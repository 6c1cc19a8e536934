// The kernel's protections, as the worker process puts them on itself. None can be taken off again.
// Each returns false if this machine does not have it.
#pragma once

#include <filesystem>
#include <vector>

namespace tumble {

/// As root, becomes the user "nobody", after giving it the present folder if asked.
bool dropPrivileges(bool keepFolder);

/// Landlock: leaves the present folder to write in, and `readablePaths` to read.
bool restrictFiles(const char* program);

/// The same rule without Landlock. This process forks; the child returns and carries on, while the
/// parent vets each file that it or its children open, through ptrace, and at last ends as it ends.
bool superviseFiles(const char* program);

/// Seccomp, for the child of `superviseFiles`.
bool stopAtEachOpen();

/// Seccomp, for a tool: no sockets, no signals, no other process's memory, no leaving the group.
bool restrictTool();

/// Seccomp, for a solution: nothing but computing, threads and the descriptors that are open.
///
/// A library's constructors run while it loads, so this has to come before `dlopen`. The first file
/// that the process then opens, whatever its name, is `library`. After that a file that is opened
/// for writing is /dev/null, and any other is refused. Making a folder or removing a file seems to
/// succeed. So a forgotten log costs nothing.
bool restrictSolution(int library);

/// The files and folders that a confined tool may read besides its own folder: what is lent to it,
/// those listed in $TUMBLE_READABLE, and the programs, libraries and headers of the system and of
/// the tool's own installation. Each exists, and is given without links.
std::vector<std::filesystem::path> readablePaths(const char* program);

}  // namespace tumble
