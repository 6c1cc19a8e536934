#include "base/input/toml_table.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <fstream>
#include <iterator>

#include "base/input/input_error.hpp"
#include "base/input/nearest_word.hpp"

namespace tumble {

struct TomlTable::Place {
  std::string file;
  std::shared_ptr<const toml::table> document;  ///< keeps `table` alive
  const toml::table* table;
  bool isFile;
};

namespace {

std::optional<double> numberIn(const toml::node& node) {
  if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
  if (const auto* real = node.as_floating_point()) return real->get();
  return {};
}

/// The `count` numbers of a list, which is all or part of `key` in `table`.
std::vector<double> numbersIn(const toml::node& list, std::size_t count, const TomlTable& table,
                              const std::string& key, const std::string& rule) {
  const toml::array* array = list.as_array();
  if (array == nullptr || array->size() != count) table.fail(key, rule);
  std::vector<double> values;
  for (const toml::node& node : *array) {
    const std::optional<double> value = numberIn(node);
    if (!value) table.fail(key, rule);
    if (!std::isfinite(*value)) {
      table.fail(key, fmt::format("'{}' must be finite, not {}", key, *value));
    }
    values.push_back(*value);
  }
  return values;
}

}  // namespace

TomlTable TomlTable::readFile(const std::filesystem::path& file) {
  std::error_code unreadable;
  if (std::filesystem::is_directory(file, unreadable)) {
    throw InputError(fmt::format("{}: this is a folder, not a TOML file", file.string()));
  }
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw InputError(fmt::format("{}: {}", file.string(), std::strerror(errno)));
  return parse({std::istreambuf_iterator<char>(stream), {}}, file.string(), true);
}

TomlTable TomlTable::parse(const std::string& text, const std::string& name) {
  return parse(text, name, false);
}

std::optional<std::filesystem::path> TomlTable::folder() const {
  if (!place_->isFile) return {};
  return std::filesystem::path(place_->file).parent_path();
}

TomlTable TomlTable::parse(const std::string& text, const std::string& name, bool isFile) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw InputError(name + ":1: the file is saved as UTF-16; save it as UTF-8");
  }
  try {
    const auto document = std::make_shared<const toml::table>(toml::parse(text));
    return TomlTable(std::make_shared<const Place>(Place{name, document, document.get(), isFile}));
  } catch (const toml::parse_error& error) {
    throw InputError(
        fmt::format("{}:{}: {}", name, error.source().begin.line, error.description()));
  }
}

void TomlTable::fail(const std::string& key, const std::string& cause) const {
  const toml::node* node = place_->table->get(key);
  const auto line = (node != nullptr ? node : place_->table)->source().begin.line;
  throw InputError(fmt::format("{}:{}: {}", place_->file, std::max(line, 1U), cause));
}

void TomlTable::allowOnly(const std::vector<std::string>& known) const {
  for (const std::string& key : keys()) {
    if (std::find(known.begin(), known.end(), key) != known.end()) continue;
    fail(key, fmt::format("unknown key '{}'; the nearest known key is '{}'", key,
                          nearestWord(key, known)));
  }
}

bool TomlTable::has(const std::string& key) const {
  return place_->table->contains(key);
}

void TomlTable::require(const std::string& key) const {
  if (!has(key)) fail(key, fmt::format("'{}' is missing", key));
}

std::vector<std::string> TomlTable::keys() const {
  std::vector<std::string> keys;
  for (const auto& entry : *place_->table) keys.emplace_back(entry.first.str());
  std::stable_sort(keys.begin(), keys.end(), [&](const std::string& a, const std::string& b) {
    return place_->table->get(a)->source().begin < place_->table->get(b)->source().begin;
  });
  return keys;
}

double TomlTable::number(const std::string& key, std::optional<double> fallback) const {
  if (fallback && !has(key)) return *fallback;
  require(key);
  const std::optional<double> value = numberIn(*place_->table->get(key));
  if (!value) fail(key, fmt::format("'{}' must be a number", key));
  if (!std::isfinite(*value)) fail(key, fmt::format("'{}' must be finite, not {}", key, *value));
  return *value;
}

double TomlTable::positive(const std::string& key, std::optional<double> fallback) const {
  const double value = number(key, fallback);
  if (value <= 0) fail(key, fmt::format("'{}' must be positive, not {}", key, value));
  return value;
}

double TomlTable::notNegative(const std::string& key, std::optional<double> fallback) const {
  const double value = number(key, fallback);
  if (value < 0) fail(key, fmt::format("'{}' must be zero or more, not {}", key, value));
  return value;
}

std::vector<double> TomlTable::numbers(const std::string& key, std::size_t count) const {
  require(key);
  return numbersIn(*place_->table->get(key), count, *this, key,
                   fmt::format("'{}' must be a list of {} numbers", key, count));
}

std::vector<std::vector<double>> TomlTable::rows(const std::string& key, std::size_t count) const {
  require(key);
  const std::string rule = fmt::format("'{}' must be a list of lists of {} numbers", key, count);
  const toml::array* array = place_->table->get(key)->as_array();
  if (array == nullptr) fail(key, rule);
  std::vector<std::vector<double>> values;
  for (const toml::node& node : *array) values.push_back(numbersIn(node, count, *this, key, rule));
  return values;
}

std::size_t TomlTable::whole(const std::string& key, std::size_t least, std::size_t most,
                             std::optional<double> fallback) const {
  const double value = number(key, fallback);
  if (value < static_cast<double>(least) || value > static_cast<double>(most) ||
      value != std::floor(value)) {
    fail(key, fmt::format("'{}' must be a whole number from {} to {}", key, least, most));
  }
  return static_cast<std::size_t>(value);
}

std::size_t TomlTable::choice(const std::string& key,
                              const std::vector<std::string>& choices) const {
  const std::string word = text(key, choices.front());
  const auto found = std::find(choices.begin(), choices.end(), word);
  if (found == choices.end()) {
    fail(key, fmt::format("unknown {} '{}'; the nearest is '{}'", key, word,
                          nearestWord(word, choices)));
  }
  return static_cast<std::size_t>(found - choices.begin());
}

bool TomlTable::flag(const std::string& key, bool fallback) const {
  if (!has(key)) return fallback;
  const auto* value = place_->table->get(key)->as_boolean();
  if (value == nullptr) fail(key, fmt::format("'{}' must be true or false", key));
  return value->get();
}

std::string TomlTable::text(const std::string& key, std::optional<std::string> fallback) const {
  if (fallback && !has(key)) return *fallback;
  require(key);
  const auto* value = place_->table->get(key)->as_string();
  if (value == nullptr) fail(key, fmt::format("'{}' must be text in quotes", key));
  return value->get();
}

std::vector<std::string> TomlTable::texts(const std::string& key) const {
  if (!has(key)) return {};
  const toml::array* array = place_->table->get(key)->as_array();
  if (array == nullptr || !(array->empty() || array->is_homogeneous(toml::node_type::string))) {
    fail(key, fmt::format("'{}' must be a list of texts in quotes", key));
  }
  std::vector<std::string> values;
  for (const toml::node& node : *array) values.push_back(node.as_string()->get());
  return values;
}

TomlTable TomlTable::table(const std::string& key) const {
  static const toml::table empty;
  const toml::table* inner = has(key) ? place_->table->get(key)->as_table() : &empty;
  if (inner == nullptr) fail(key, fmt::format("'{0}' must be a table: write [{0}]", key));
  return TomlTable(
      std::make_shared<const Place>(Place{place_->file, place_->document, inner, place_->isFile}));
}

std::vector<TomlTable> TomlTable::tables(const std::string& key) const {
  if (!has(key)) return {};
  const toml::array* array = place_->table->get(key)->as_array();
  if (array == nullptr || !(array->empty() || array->is_array_of_tables())) {
    fail(key, fmt::format("'{0}' must be a list of tables: write [[{0}]] above each", key));
  }
  std::vector<TomlTable> inner;
  for (const toml::node& node : *array) {
    const Place place{place_->file, place_->document, node.as_table(), place_->isFile};
    inner.push_back(TomlTable(std::make_shared<const Place>(place)));
  }
  return inner;
}

}  // namespace tumble
