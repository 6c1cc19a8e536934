#include "base/input/toml_table.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <sstream>

#include "base/input/encoding.hpp"
#include "base/input/nearest_word.hpp"

namespace tumble {

struct TomlTable::Place {
  std::string file;
  std::shared_ptr<const toml::table> document;  ///< keeps `table` alive
  bool isFile = false;
  FileSource files{};
  std::filesystem::path home = std::filesystem::path(file).parent_path();  ///< of those files
  bool staysHome = false;
  const toml::table* table = document.get();
  std::string path{};  ///< of the table, as its heading has it
  bool isInList = false;
  std::shared_ptr<std::vector<std::string>> topKeys = std::make_shared<std::vector<std::string>>();

  toml::node_view<const toml::node> at(const std::string& key) const { return (*table)[key]; }

  std::string pathTo(const std::string& key) const {
    const auto isBare = [](unsigned char sign) {
      return std::isalnum(sign) || sign == '_' || sign == '-';
    };
    return (path.empty() ? "" : path + ".") +
           (std::ranges::all_of(key, isBare) ? key : '"' + key + '"');
  }
  std::string heading() const { return isInList ? "[[" + path + "]]" : "[" + path + "]"; }
  Place within(const toml::table* inner, const std::string& key, bool inList) const {
    return {file, document, isFile, files, home, staysHome, inner, pathTo(key), inList, topKeys};
  }
};

namespace {

/// The number in `node`, which is all or part of `key` in `table`. `kind` is what the key must be.
double numberIn(const toml::node& node, const TomlTable& table, const std::string& key,
                const std::string& kind) {
  table.require(node.is_number(), key, "'{}' must be {}", key, kind);
  const double value = node.is_integer() ? static_cast<double>(node.as_integer()->get())
                                         : node.as_floating_point()->get();
  table.require(std::isfinite(value), key, "'{}' must be finite, not {}", key, value);
  return value;
}

std::vector<double> numbersIn(const toml::array* list, std::size_t count, const TomlTable& table,
                              const std::string& key, const std::string& kind) {
  table.require(list != nullptr && list->size() == count, key, "'{}' must be {}", key, kind);
  std::vector<double> values;
  for (const toml::node& node : *list) values.push_back(numberIn(node, table, key, kind));
  return values;
}

bool isListOf(const toml::array* list, toml::node_type type) {
  return list != nullptr && (list->empty() || list->is_homogeneous(type));
}

}  // namespace

std::string readNamedFile(const std::filesystem::path& file, std::size_t mostBytes) {
  std::error_code error;
  const std::uintmax_t size = file_size(file, error);
  if (error) throw InputError("{}: {}", file.string(), error.message());
  if (size > mostBytes)
    throw InputError("{} is larger than {} MiB", file.string(), mostBytes >> 20);
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw InputError("{} cannot be read", file.string());
  }
  return bytes;
}

TomlTable::TomlTable(const Place& place) : place_(std::make_shared<const Place>(place)) {}

TomlTable TomlTable::readFile(const std::filesystem::path& file) {
  std::error_code unreadable;
  if (is_directory(file, unreadable)) {
    throw InputError("{}: this is a folder, not a TOML file", file.string());
  }
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw InputError("{}: {}", file.string(), std::strerror(errno));
  const TomlTable parsed = parse({std::istreambuf_iterator<char>(stream), {}}, file);
  return TomlTable(Place{file, parsed.place_->document, true, readNamedFile});
}

TomlTable TomlTable::parse(const std::string& text, const std::string& name, FileSource files) try {
  return TomlTable(Place{name, std::make_shared<const toml::table>(toml::parse(inUtf8(text))),
                         false, std::move(files)});
} catch (const toml::parse_error& error) {
  const bool isTime = error.description().starts_with("Error while parsing time");
  throw InputError("{}:{}: {}{}", name, error.source().begin.line, error.description(),
                   isTime ? "; a time needs its seconds, as in 23:59:00" : "");
}

TomlTable TomlTable::parseBeside(const std::string& text, const std::string& name) const {
  return TomlTable(
      Place{name, parse(text, name).place_->document, false, place_->files, place_->home, true});
}

NamedFile TomlTable::file(const std::string& key, std::size_t mostBytes) const {
  const std::filesystem::path given = std::filesystem::path(text(key)).lexically_normal();
  if (!place_->files) fail(key, "this scene is not read from a folder, so it can name no file");
  const bool leaves = given.is_absolute() || given.empty() || *given.begin() == "..";
  require(!leaves || !place_->staysHome, key, "'{}' is not in the scene's folder, or below it",
          given.string());
  const std::filesystem::path path = place_->home / given;
  try {
    return {path, place_->files(path, mostBytes)};
  } catch (const InputError& error) {
    fail(key, error.what());
  }
}

std::optional<std::filesystem::path> TomlTable::folder() const {
  if (!place_->isFile) return {};
  return std::filesystem::path(place_->file).parent_path();
}

void TomlTable::fail(const std::string& key, const std::string& cause) const {
  const toml::node* node = has(key) ? place_->at(key).node() : place_->table;
  throw InputError("{}:{}: {}{}", place_->file, std::max(node->source().begin.line, 1U), cause,
                   place_->path.empty() ? "" : " (in " + place_->heading() + ")");
}

void TomlTable::allowOnly(const std::vector<std::string>& known) const {
  if (place_->path.empty()) *place_->topKeys = known;
  for (const std::string& key : keys()) {
    if (std::ranges::count(known, key) > 0) continue;
    // A line that is added at the end of a file falls into its last table.
    require(std::ranges::count(*place_->topKeys, key) == 0, key,
            "unknown key '{}'; move it to the top of the file, above the first heading", key);
    fail(key, fmt::format("unknown key '{}'; the nearest known key is '{}'", key,
                          nearestWord(key, known)));
  }
}

bool TomlTable::has(const std::string& key) const {
  return place_->table->contains(key);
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
  require(has(key), key, "'{}' is missing", key);
  return numberIn(*place_->at(key).node(), *this, key, "a number");
}

double TomlTable::positive(const std::string& key, std::optional<double> fallback) const {
  const double value = number(key, fallback);
  require(value > 0, key, "'{}' must be positive, not {}", key, value);
  return value;
}

double TomlTable::notNegative(const std::string& key, std::optional<double> fallback) const {
  const double value = number(key, fallback);
  require(value >= 0, key, "'{}' must be zero or more, not {}", key, value);
  return value;
}

std::vector<double> TomlTable::numbers(const std::string& key, std::size_t count) const {
  require(has(key), key, "'{}' is missing", key);
  const std::string kind = fmt::format("a list of {} numbers", count);
  return numbersIn(place_->at(key).as_array(), count, *this, key, kind);
}

std::vector<std::vector<double>> TomlTable::rows(const std::string& key, std::size_t count) const {
  require(has(key), key, "'{}' is missing", key);
  const std::string kind = fmt::format("a list of lists of {} numbers", count);
  const toml::array* list = place_->at(key).as_array();
  require(list != nullptr, key, "'{}' must be {}", key, kind);
  std::vector<std::vector<double>> values;
  for (const auto& row : *list)
    values.push_back(numbersIn(row.as_array(), count, *this, key, kind));
  return values;
}

std::size_t TomlTable::whole(const std::string& key, std::size_t least, std::size_t most,
                             std::optional<double> fallback) const {
  const double value = number(key, fallback);
  const bool inRange = value >= static_cast<double>(least) && value <= static_cast<double>(most);
  require(inRange && value == std::floor(value), key, "'{}' must be a whole number from {} to {}",
          key, least, most);
  return static_cast<std::size_t>(value);
}

std::size_t TomlTable::choice(const std::string& key,
                              const std::vector<std::string>& choices) const {
  const std::string word = text(key, choices.front());
  const auto found = std::ranges::find(choices, word);
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  fail(key,
       fmt::format("unknown {} '{}'; the nearest is '{}'", key, word, nearestWord(word, choices)));
}

bool TomlTable::flag(const std::string& key, bool fallback) const {
  require(!has(key) || place_->at(key).is_boolean(), key, "'{}' must be true or false", key);
  return place_->at(key).value_or(fallback);
}

std::string TomlTable::text(const std::string& key, std::optional<std::string> fallback) const {
  if (fallback && !has(key)) return *fallback;
  require(has(key), key, "'{}' is missing", key);
  require(place_->at(key).is_string(), key, "'{}' must be text in quotes", key);
  return place_->at(key).as_string()->get();
}

std::string TomlTable::textOrDate(const std::string& key) const {
  const auto node = place_->at(key);
  if (!node.is_date() && !node.is_date_time()) return text(key, "");
  std::ostringstream written;
  written << node;
  return written.str();
}

std::vector<std::string> TomlTable::texts(const std::string& key) const {
  if (!has(key)) return {};
  const toml::array* list = place_->at(key).as_array();
  require(isListOf(list, toml::node_type::string), key, "'{}' must be a list of texts in quotes",
          key);
  std::vector<std::string> values;
  for (const toml::node& node : *list) values.push_back(node.as_string()->get());
  return values;
}

TomlTable TomlTable::table(const std::string& key) const {
  static const toml::table empty;
  const toml::table* inner = has(key) ? place_->at(key).as_table() : &empty;
  require(inner != nullptr, key, "'{}' must be a table: write [{}]", key, place_->pathTo(key));
  return TomlTable(place_->within(inner, key, false));
}

std::vector<TomlTable> TomlTable::tables(const std::string& key) const {
  if (!has(key)) return {};
  const toml::array* list = place_->at(key).as_array();
  require(isListOf(list, toml::node_type::table), key,
          "'{}' must be a list of tables: write [[{}]] above each", key, place_->pathTo(key));
  std::vector<TomlTable> inner;
  for (const toml::node& node : *list)
    inner.push_back(TomlTable(place_->within(node.as_table(), key, true)));
  return inner;
}

}  // namespace tumble
