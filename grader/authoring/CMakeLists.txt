tumble_feature(new-command SOURCES new_command.cpp USES tumble_arguments)

# The checks of an outside assignment are loaded into the program, and may call anything in these.
set_target_properties(tumble PROPERTIES ENABLE_EXPORTS ON)
foreach(library tumble_input tumble_physics tumble_assignment tumble_marking)
  target_sources(tumble PRIVATE $<TARGET_OBJECTS:${library}>)
endforeach()

if(TUMBLE_LINT)
  include_directories(skeleton)
  add_subdirectory(skeleton/base/skeleton)
  add_subdirectory(skeleton/grader/skeleton)
  tumble_solution(reference-skeleton skeleton/reference/skeleton skeleton)
endif()

if(BUILD_TESTING)
  tumble_test(authoring_test SOURCES authoring_test.cpp USES tumble_system)
  target_compile_definitions(authoring_test PRIVATE TUMBLE_PROGRAM="$<TARGET_FILE:tumble>")
  add_dependencies(authoring_test tumble)
endif()
