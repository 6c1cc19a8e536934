#include "grader/engine/checks/named_values.hpp"

#include "grader/system/text.hpp"

namespace tumble {

std::string nameAt(std::string_view names, std::size_t index) {
  for (std::size_t skipped = 0; skipped < index; ++skipped) {
    const std::size_t comma = names.find(',');
    names = comma == std::string_view::npos ? "" : names.substr(comma + 1);
  }
  const std::string name = trimmed(names.substr(0, names.find(',')));
  return name.empty() ? std::to_string(index) : name.starts_with("it.") ? name.substr(3) : name;
}

}  // namespace tumble
