// What a kit says of itself: its revision, and each file as it was handed out.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace tumble {

constexpr const char* manifestPath = "grader/kit.toml";

struct KitManifest {
  std::string assignment{};
  std::size_t revision = 1;
  std::vector<std::string> notes{};                  ///< the first led to revision 2
  std::multimap<std::string, std::string> hashes{};  ///< by path

  std::string toml() const;

  /// `name` stands for the file in messages. Throws InputError.
  static KitManifest parse(const std::string& text, const std::string& name);

  /// The first release's kits have no manifest. This is one for all of them.
  static const KitManifest& ofFirstRelease();

  bool handedOut(const std::string& path, const std::string& content) const;
};

/// Line endings and a byte order mark do not count, as an editor or git may change them.
std::string kitHash(const std::string& content);

}  // namespace tumble
