// Strict reading of a TOML file. Every fault is an InputError of the form "file:line: cause".
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tumble {

/// A key with no fallback is required.
class TomlTable {
 public:
  static TomlTable readFile(const std::filesystem::path& file);
  /// `name` stands for the file in messages.
  static TomlTable parse(const std::string& text, const std::string& name);

  /// Fails at the first key that is not one of these, and suggests the nearest.
  void allowOnly(const std::vector<std::string>& known) const;

  bool has(const std::string& key) const;
  std::vector<std::string> keys() const;

  /// Any finite number; an integer serves too.
  double number(const std::string& key, std::optional<double> fallback = {}) const;
  double positive(const std::string& key, std::optional<double> fallback = {}) const;
  double notNegative(const std::string& key, std::optional<double> fallback = {}) const;
  std::vector<double> numbers(const std::string& key, std::size_t count) const;
  bool flag(const std::string& key, bool fallback) const;
  std::string text(const std::string& key, std::optional<std::string> fallback = {}) const;

  // These three are empty if the key is absent.
  std::vector<std::string> texts(const std::string& key) const;
  TomlTable table(const std::string& key) const;
  std::vector<TomlTable> tables(const std::string& key) const;

  /// Throws, giving the line of `key` or, if it is absent, of this table.
  [[noreturn]] void fail(const std::string& key, const std::string& cause) const;

 private:
  struct Place;
  explicit TomlTable(std::shared_ptr<const Place> place) : place_(std::move(place)) {}
  void require(const std::string& key) const;

  std::shared_ptr<const Place> place_;
};

}  // namespace tumble
