tumble_feature(instructor-commands
  SOURCES bundle_command.cpp class_options.cpp convert_command.cpp grade_command.cpp
          init_command.cpp similarity_command.cpp
  USES tumble_arguments tumble_grading tumble_platforms)

if(NOT BUILD_TESTING)
  return()
endif()

tumble_test(class_test
  SOURCES bundle_test.cpp class_test.cpp copies_test.cpp pages_test.cpp regrade_test.cpp
  USES tumble_platforms tumble_samples)

add_executable(class_bench class_bench.cpp)
target_link_libraries(class_bench PRIVATE tumble_calibration tumble_samples)
set_target_properties(class_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
tumble_configure(class_bench)

foreach(target class_test class_bench)
  add_dependencies(${target} tumble)
  target_compile_definitions(${target} PRIVATE TUMBLE_PROGRAM="$<TARGET_FILE:tumble>"
                                               TUMBLE_STUBS="${PROJECT_SOURCE_DIR}/student"
                                               TUMBLE_GRAPHICS=$<BOOL:${TUMBLE_GRAPHICS}>)
endforeach()
