if(NOT BUILD_TESTING)
  return()
endif()

add_executable(feedback_bench feedback_bench.cpp)
target_link_libraries(feedback_bench PRIVATE tumble_compile)
target_compile_definitions(feedback_bench PRIVATE TUMBLE_BINARY_FOLDER="${PROJECT_BINARY_DIR}")
set_target_properties(feedback_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
tumble_configure(feedback_bench)

# All of the usual way that is the same for every student, built beforehand so that it is not timed.
tumble_library(usual_way_main SOURCES usual_way/main.cpp USES tumble_marking)
add_dependencies(feedback_bench tumble usual_way_main)
set(libraries usual_way_main tumble_marking tumble_compile tumble_assignment tumble_connection
              tumble_system rigid-bodies-scene tumble_input tumble_physics)
list(TRANSFORM libraries REPLACE "(.+)" "$<TARGET_FILE:\\1>")
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/usual_way.cmake CONTENT "
set(TUMBLE_SOURCE \"${PROJECT_SOURCE_DIR}\")
set(TUMBLE_PREBUILT \"$<TARGET_OBJECTS:rigid-bodies-checks>;${libraries}\")
")
