find_package(glfw3 3.3 REQUIRED)
find_package(glm REQUIRED)
pkg_check_modules(TUMBLE_DRAWING REQUIRED IMPORTED_TARGET epoxy freetype2 fontconfig imgui)

# epoxy loads EGL while the program runs, so nothing links to it.
pkg_get_variable(EPOXY_HAS_EGL epoxy epoxy_has_egl)
option(TUMBLE_EGL "Record videos through EGL, which needs no display" ${EPOXY_HAS_EGL})

# The shaders are compiled into the library as strings, so it needs no files beside it.
set(SHADER_ENTRIES "")
file(GLOB shaders CONFIGURE_DEPENDS passes/shaders/*.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
foreach(shader ${shaders})
  cmake_path(GET shader STEM name)
  file(READ ${shader} text)
  string(APPEND SHADER_ENTRIES "\n{\"${name}\", R\"glsl(${text})glsl\"},")
endforeach()
configure_file(gl/shader_source.cpp.in shader_source.cpp @ONLY)

tumble_layer(tumble_graphics FOLDERS gl passes video window
  USES PkgConfig::TUMBLE_DRAWING glfw glm::glm fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})
target_sources(tumble_graphics PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shader_source.cpp)
target_compile_definitions(tumble_graphics PRIVATE $<$<BOOL:${TUMBLE_EGL}>:TUMBLE_HAS_EGL>)
# The loops over pixels and figures lean on inlining.
target_compile_options(tumble_graphics PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O2>)
