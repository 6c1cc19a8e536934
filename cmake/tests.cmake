# Tumble's own tests and benchmarks. Those of a folder are in its tests/.
include(GoogleTest)

# tumble_tests(NAME [SOURCES file...] [USES target...]): one GoogleTest program of every *_test.cpp
# here and of those other files, with a CTest test for each case.
function(tumble_tests name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
  tumble_program(${name} tests SOURCES ${ARG_SOURCES} ${tests}
                 USES ${ARG_USES} GTest::gmock GTest::gtest_main)
  # A test spends its time in what it calls, and GoogleTest's templates are slow to optimise.
  target_compile_options(${name} PRIVATE -O0)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES ENVIRONMENT TUMBLE_CACHE=${PROJECT_BINARY_DIR}/cache TIMEOUT 900)
endfunction()

# For whatever launches `tumble`.
add_library(tumble_launched INTERFACE)
target_compile_definitions(tumble_launched INTERFACE TUMBLE_PROGRAM="$<TARGET_FILE:tumble>"
                                                     TUMBLE_BINARY_FOLDER="${PROJECT_BINARY_DIR}")
add_dependencies(tumble_launched tumble)

file(GLOB lists CONFIGURE_DEPENDS base/tests/CMakeLists.txt base/*/tests/CMakeLists.txt
     grader/*/tests/CMakeLists.txt)
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
