// Strict reading of a TOML file. Every fault is an InputError of the form "file:line: cause".
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/input/input_error.hpp"

namespace tumble {

struct NamedFile {
  std::string name;  ///< for messages
  std::string bytes;
};

/// Gives the bytes of a file that a table names. Throws InputError, also if there are too many.
using FileSource = std::function<std::string(const std::filesystem::path&, std::size_t mostBytes)>;

std::string readNamedFile(const std::filesystem::path& file, std::size_t mostBytes);

/// A key with no fallback is required.
class TomlTable {
 public:
  static TomlTable readFile(const std::filesystem::path& file);
  /// `name` stands for the file in messages. The text can name other files, relative to `name`,
  /// only if it is given a source for them.
  static TomlTable parse(const std::string& text, const std::string& name, FileSource files = {});

  /// Parses text that may name the files in and below this file's folder, and no others.
  TomlTable parseBeside(const std::string& text, const std::string& name) const;

  /// Fails at the first key that is not one of these, and suggests the nearest.
  void allowOnly(const std::vector<std::string>& known) const;

  bool has(const std::string& key) const;
  std::vector<std::string> keys() const;

  /// Any finite number; an integer serves too.
  double number(const std::string& key, std::optional<double> fallback = {}) const;
  double positive(const std::string& key, std::optional<double> fallback = {}) const;
  double notNegative(const std::string& key, std::optional<double> fallback = {}) const;
  std::vector<double> numbers(const std::string& key, std::size_t count) const;
  /// A list of such lists.
  std::vector<std::vector<double>> rows(const std::string& key, std::size_t count) const;
  /// A whole number from `least` to `most`.
  std::size_t whole(const std::string& key, std::size_t least, std::size_t most,
                    std::optional<double> fallback = {}) const;
  /// The place of the text among `choices`. An absent key means the first.
  std::size_t choice(const std::string& key, const std::vector<std::string>& choices) const;
  bool flag(const std::string& key, bool fallback) const;
  std::string text(const std::string& key, std::optional<std::string> fallback = {}) const;
  /// A date without quotes comes as "2026-03-01" or "2026-03-01T23:59:00". Empty if it is absent.
  std::string textOrDate(const std::string& key) const;

  // These three are empty if the key is absent.
  std::vector<std::string> texts(const std::string& key) const;
  TomlTable table(const std::string& key) const;
  std::vector<TomlTable> tables(const std::string& key) const;

  /// The file that the key names, from this file's folder.
  NamedFile file(const std::string& key, std::size_t mostBytes) const;

  /// The folder of the file that was read. Text that was parsed has none, and so can name no file.
  std::optional<std::filesystem::path> folder() const;

  /// Throws, giving the line of `key` or, if it is absent, of this table.
  [[noreturn]] void fail(const std::string& key, const std::string& cause) const;

  /// Fails unless `holds`. The cause is given as to fmt::format.
  template <class... Values>
  void require(bool holds, const std::string& key, fmt::format_string<const Values&...> cause,
               const Values&... values) const {
    if (!holds) fail(key, fmt::format(cause, values...));
  }

 private:
  struct Place;
  explicit TomlTable(const Place& place);

  std::shared_ptr<const Place> place_;
};

}  // namespace tumble
