# The shaders are compiled into the library as strings, so it needs no files beside it.
# passes/shaders/NAME.glsl becomes shaders::NAME.
string(CONCAT header "#pragma once\n#include <string_view>\nnamespace tumble::graphics {\n"
                     "struct Shader { std::string_view name, text; };\n")
file(GLOB shaders CONFIGURE_DEPENDS passes/shaders/*.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
foreach(shader ${shaders})
  cmake_path(GET shader STEM name)
  file(READ ${shader} text)
  string(APPEND header "namespace shaders { constexpr Shader ${name}{\"${name}\", R\"glsl(${text})glsl\"}; }\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/shaders.hpp CONTENT "@header@}\n" @ONLY)

# Each folder uses only those before it.
tumble_layer(tumble_graphics FOLDERS gl passes video window
  USES tumble_drawing_libraries fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(tumble_graphics PRIVATE $<$<BOOL:${TUMBLE_EGL}>:TUMBLE_HAS_EGL>)
# The loops over pixels and figures lean on inlining.
target_compile_options(tumble_graphics PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O2>)
