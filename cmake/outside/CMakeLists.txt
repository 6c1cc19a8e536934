# Builds an assignment that lives outside Tumble: the library that its solutions are linked with, and
# its checks as a module that `tumble` loads. grader/engine/assignment/assignment_code.cpp runs this.
# The assignment's own CMakeLists.txt files are the same as those of one inside.
#
# With COURSE_FOLDER, it builds only the checks that a course adds to OTHER_CHECKS.
cmake_minimum_required(VERSION 3.22)
project(TumbleOutside LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# As in a kit, so that what builds here builds there.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 14)

find_package(Eigen3 REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(GTest REQUIRED)

cmake_path(SET PROJECT_SOURCE_DIR NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../..)
set(TUMBLE_LIBRARY_FOLDER ${PROJECT_BINARY_DIR})
include(../targets.cmake)
include_directories(${ASSIGNMENT_FOLDER})
tumble_service_core()
if(NOT COURSE_FOLDER)
  add_subdirectory(${ASSIGNMENT_FOLDER}/base/${ASSIGNMENT} base)
  add_subdirectory(${ASSIGNMENT_FOLDER}/grader/${ASSIGNMENT} grader)
  return()
endif()

# This writes the header through which checks call hooks.
add_subdirectory(${ASSIGNMENT_FOLDER}/base/${ASSIGNMENT} base EXCLUDE_FROM_ALL)
set_target_properties(tumble_service_core PROPERTIES EXCLUDE_FROM_ALL ON)
tumble_course_checks(sources ${COURSE_FOLDER})
tumble_check_module(course-checks SOURCES ${sources} USES ${OTHER_CHECKS})
