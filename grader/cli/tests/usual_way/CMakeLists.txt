# The usual way to autograde: the solution and the checks in one GoogleTest program, at -O2.
# feedback_bench copies this file beside a solution, and gives it TUMBLE_BUILD.
cmake_minimum_required(VERSION 3.22)
project(UsualWay CXX)
set(CMAKE_CXX_STANDARD 20)
include(${TUMBLE_BUILD}/usual_way.cmake)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(GTest REQUIRED)

file(GLOB solution *.cpp)
add_executable(checks ${solution})
target_compile_options(checks PRIVATE -O2)
target_include_directories(checks PRIVATE ${TUMBLE_SOURCE})
# Both sides of the link are in one program here, and each brings its own copy of Shape.
target_link_options(checks PRIVATE -Wl,--allow-multiple-definition)
# Nothing pulls a weak symbol out of an archive, so the fallbacks for absent hooks are linked whole.
target_link_libraries(checks PRIVATE
  -Wl,--whole-archive ${TUMBLE_BUILD}/lib/librigid-bodies-service.a -Wl,--no-whole-archive
  ${TUMBLE_PREBUILT} Eigen3::Eigen GTest::gmock fmt tomlplusplus md)
