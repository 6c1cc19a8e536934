#pragma once

#include <map>
#include <string>

namespace tumble {

using TemplateValues = std::map<std::string, std::string>;

/// The Mustache template of that name in templates/, filled in.
std::string fillKitTemplate(const std::string& name, const TemplateValues& values);

}  // namespace tumble
