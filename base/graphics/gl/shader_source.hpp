// The files in shaders/, which the build compiles into the library.
#pragma once

#include <string_view>

namespace tumble::graphics {

/// The text of shaders/`name`.glsl.
std::string_view shaderSource(std::string_view name);

}  // namespace tumble::graphics
