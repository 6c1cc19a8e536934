# The libraries that Tumble uses. Each is found by its CMake files if it has any, and else by
# pkg-config. scripts/setup names their Debian packages, and a kit's environment.yml conda-forge's.

# A compiler from a conda environment goes with that environment's libraries and programs.
get_filename_component(prefix ${CMAKE_CXX_COMPILER}/../.. ABSOLUTE)
if(NOT EXISTS ${prefix}/conda-meta)
  set(prefix "")
endif()
set(TUMBLE_ENVIRONMENT "${prefix}" CACHE INTERNAL "")
list(PREPEND CMAKE_PREFIX_PATH ${TUMBLE_ENVIRONMENT})

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Eigen3 REQUIRED CONFIG)
# A request for 3.4 would refuse Eigen 5.
if(Eigen3_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "Tumble needs Eigen 3.4 or later, and ${Eigen3_DIR} has ${Eigen3_VERSION}")
endif()
find_package(fmt REQUIRED)
find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Iconv REQUIRED)
find_package(LibArchive REQUIRED)
pkg_check_modules(LIBMD REQUIRED IMPORTED_TARGET libmd)
# Qhull's CMake files ask for its programs, which Debian packages apart.
pkg_check_modules(QHULL REQUIRED IMPORTED_TARGET qhull_r)
# Lua has no CMake files, and CMake's own search knows no version newer than itself.
pkg_search_module(LUA REQUIRED IMPORTED_TARGET lua5.4 lua>=5.4)
find_path(MUSTACHE_FOLDER kainjow/mustache.hpp HINTS ${PROJECT_SOURCE_DIR}/grader/libraries REQUIRED)

find_package(tomlplusplus QUIET CONFIG)
set(TOML_LIBRARY tomlplusplus::tomlplusplus)
if(NOT TARGET ${TOML_LIBRARY})
  pkg_check_modules(TOML REQUIRED IMPORTED_TARGET tomlplusplus)
  set(TOML_LIBRARY PkgConfig::TOML)
endif()

# Without these there is no confinement, no `starter`, no `desk` and no export to glTF, in that order.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  pkg_check_modules(SECCOMP QUIET IMPORTED_TARGET libseccomp)
endif()
pkg_check_modules(CMARK QUIET IMPORTED_TARGET libcmark-gfm)
# From Debian 13 on, cpp-httplib's header calls libcrypto itself.
pkg_check_modules(HTTPLIB QUIET IMPORTED_TARGET cpp-httplib libcrypto)
pkg_check_modules(TINYGLTF QUIET IMPORTED_TARGET tinygltf)

if(NOT TUMBLE_GRAPHICS)
  return()
endif()

find_package(glfw3 3.3 QUIET)
find_package(glm QUIET)
find_package(Freetype QUIET)
find_package(Fontconfig QUIET)
pkg_check_modules(EPOXY QUIET IMPORTED_TARGET epoxy)
# conda-forge's ImGui asks for Vulkan's headers, which Tumble does not use, so any folder will do.
set(Vulkan_INCLUDE_DIR ${PROJECT_BINARY_DIR} CACHE PATH "")
find_package(imgui QUIET CONFIG)
set(imgui_library imgui::imgui)
if(NOT TARGET ${imgui_library})
  pkg_check_modules(IMGUI QUIET IMPORTED_TARGET imgui)
  set(imgui_library PkgConfig::IMGUI)
endif()

set(drawing glfw glm::glm Freetype::Freetype Fontconfig::Fontconfig PkgConfig::EPOXY ${imgui_library})
foreach(library ${drawing})
  if(NOT TARGET ${library})
    message(NOTICE "${library} was not found, so there will be no window and no videos.")
    set(TUMBLE_GRAPHICS OFF)
    return()
  endif()
endforeach()
add_library(tumble_drawing_libraries INTERFACE)
target_link_libraries(tumble_drawing_libraries INTERFACE ${drawing})
# Debian keeps ImGui's renderers in a folder of their own.
list(TRANSFORM IMGUI_INCLUDE_DIRS APPEND /backends OUTPUT_VARIABLE renderers)
target_include_directories(tumble_drawing_libraries SYSTEM INTERFACE ${renderers})

# epoxy loads EGL while the program runs, so nothing links to it. macOS has none.
if(NOT APPLE)
  pkg_get_variable(EPOXY_HAS_EGL epoxy epoxy_has_egl)
endif()
option(TUMBLE_EGL "Record videos through EGL, which needs no display" ${EPOXY_HAS_EGL})
