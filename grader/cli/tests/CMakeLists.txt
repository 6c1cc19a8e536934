tumble_tests(cli_test SOURCES ../terminal.cpp USES tumble_specimens)
if(NOT TUMBLE_GRAPHICS)
  set_source_files_properties(viewer_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()
  add_test(NAME Browser.ShowsTheWindow COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/browser-test $<TARGET_FILE:tumble>)
  set_tests_properties(Browser.ShowsTheWindow PROPERTIES ENVIRONMENT TUMBLE_CACHE=${PROJECT_BINARY_DIR}/cache
                                                         TIMEOUT 900)
endif()

tumble_program(feedback_bench tests SOURCES feedback_bench.cpp USES tumble_engine tumble_launched)

# All of the usual way that is the same for every student, built beforehand so that it is not timed.
tumble_library(usual_way_main SOURCES usual_way/main.cpp USES tumble_engine)
add_dependencies(feedback_bench usual_way_main)
set(objects usual_way_main rigid-bodies-checks rigid-bodies-scene tumble_system tumble_base)
list(TRANSFORM objects REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>")
set(engine "$<FILTER:$<TARGET_OBJECTS:tumble_engine>,EXCLUDE,videos>")
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/usual_way.cmake CONTENT "
set(TUMBLE_SOURCE \"${PROJECT_SOURCE_DIR}\")
set(TUMBLE_PREBUILT \"${objects};${engine}\")
")
