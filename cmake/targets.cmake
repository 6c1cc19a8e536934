# What every target of this project has in common.

function(tumble_configure target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -ffp-contract=off
                                           $<$<BOOL:${TUMBLE_WERROR}>:-Werror>)
endfunction()

# tumble_library(NAME SOURCES file... [USES target...])
function(tumble_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_library(${name} STATIC ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC ${ARG_USES})
  tumble_configure(${name})
endfunction()

# tumble_test(NAME SOURCES file... [USES target...]): one GoogleTest program, a CTest test per case.
function(tumble_test name)
  if(NOT BUILD_TESTING)
    return()
  endif()
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_USES} GTest::gmock GTest::gtest_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  tumble_configure(${name})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES ENVIRONMENT TUMBLE_CACHE=${PROJECT_BINARY_DIR}/cache TIMEOUT 900)
endfunction()
