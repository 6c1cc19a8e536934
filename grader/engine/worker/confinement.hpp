// Finds out, by trying, which protections this machine cannot give.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tumble {

/// A sentence for each gap, with its remedy; none if confinement is whole. `secrets` are the files
/// and folders that a submission must not read. Those that do not exist are passed over.
std::vector<std::string> missingProtections(const std::vector<std::filesystem::path>& secrets);

}  // namespace tumble
