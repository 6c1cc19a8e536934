#include "grader/authoring/kit/templates.hpp"

#include <kainjow/mustache.hpp>

#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"

namespace tumble {

std::string fillKitTemplate(const std::string& name, const TemplateValues& values) {
  const fs::path file = sourceFolder() / "grader/authoring/kit/templates" / name;
  kainjow::mustache::mustache pattern(readFile(file));
  if (!pattern.is_valid()) throw std::runtime_error(file.string() + ": " + pattern.error_message());
  kainjow::mustache::data data;
  for (const auto& [key, value] : values) data.set(key, value);
  return pattern.render(data);
}

}  // namespace tumble
