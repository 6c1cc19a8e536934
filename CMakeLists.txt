cmake_minimum_required(VERSION 3.22)
project(Tumble VERSION 0.1.0 LANGUAGES CXX)

option(TUMBLE_GRAPHICS "Build the window and the video renderer, if their libraries are there" ON)
option(TUMBLE_WERROR "Treat warnings in Tumble's own source as errors" OFF)
option(TUMBLE_OPTIMISED "In a kit: build for longer, so that checks run faster" OFF)
option(BUILD_TESTING "Build Tumble's own tests and benchmarks" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  # Optimised enough for Eigen, quick to build, and with assertions on.
  add_compile_options(-O1)
endif()

include(cmake/packages.cmake)

enable_testing()
include(cmake/targets.cmake)
# Only a student's kit has this file.
include(cmake/kit.cmake OPTIONAL)

set(TUMBLE_LIBRARY_FOLDER ${PROJECT_BINARY_DIR}/lib)

# An assignment is a folder of grader/ with an assignment.toml, and its namesakes in base/, student/
# and reference/. Where rigid-bodies is absent, as in another assignment's kit, the first is the default.
file(GLOB manifests CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/grader grader/*/assignment.toml)
list(TRANSFORM manifests REPLACE "/.*" "" OUTPUT_VARIABLE TUMBLE_ASSIGNMENTS)
set(TUMBLE_DEFAULT_ASSIGNMENT rigid-bodies)
if(NOT TUMBLE_DEFAULT_ASSIGNMENT IN_LIST TUMBLE_ASSIGNMENTS)
  list(GET TUMBLE_ASSIGNMENTS 0 TUMBLE_DEFAULT_ASSIGNMENT)
  add_compile_definitions(TUMBLE_DEFAULT_ASSIGNMENT="${TUMBLE_DEFAULT_ASSIGNMENT}")
endif()

add_subdirectory(base)
add_subdirectory(grader)
if(BUILD_TESTING)
  include(cmake/tests.cmake)
endif()

if(TUMBLE_IS_KIT AND NOT TUMBLE_OPTIMISED)
  include(cmake/lean.cmake)
endif()

# The targets `student` and `reference` are the default assignment's; the others end in -NAME.
foreach(assignment ${TUMBLE_ASSIGNMENTS})
  set(suffix -${assignment})
  if(assignment STREQUAL TUMBLE_DEFAULT_ASSIGNMENT)
    set(suffix "")
  endif()
  # A solution that is under way may not compile, and that must not stop `tumble` from being built.
  tumble_solution(student${suffix} student/${assignment} ${assignment})
  if(NOT TUMBLE_LINT)
    set_target_properties(student${suffix} PROPERTIES EXCLUDE_FROM_ALL ON UNITY_BUILD OFF)
  endif()
  if(BUILD_TESTING AND EXISTS ${PROJECT_SOURCE_DIR}/reference/${assignment})
    tumble_solution(reference${suffix} reference/${assignment} ${assignment})
    # The tests have `tumble` compile it, and scripts/lint reads it with warnings on.
    set_target_properties(reference${suffix} PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${TUMBLE_LINT}>>)
  endif()
endforeach()

# A kit is used where it is built, so it does not have this one.
include(cmake/install.cmake OPTIONAL)
