if(NOT BUILD_TESTING)
  return()
endif()

tumble_test(machinery_test
  SOURCES attempt_test.cpp blame_test.cpp comparison_test.cpp solution_test.cpp system_test.cpp
  USES tumble_marking)

tumble_test(marking_test
  SOURCES specimens.cpp commands_test.cpp confinement_test.cpp hand_in_forms_test.cpp hangs_test.cpp
          marks_test.cpp misbehaviour_test.cpp rewriting_test.cpp rigid_marks_test.cpp
          scenes_test.cpp slips_test.cpp
  USES rigid-bodies-checks particles-checks ragdoll-checks ik-checks tumble_calibration nlohmann_json::nlohmann_json)
target_compile_definitions(marking_test PRIVATE TUMBLE_PROGRAM="$<TARGET_FILE:tumble>"
                                                TUMBLE_GRAPHICS=$<BOOL:${TUMBLE_GRAPHICS}>)
add_dependencies(marking_test tumble)

if(TUMBLE_GRAPHICS)
  tumble_test(viewer_test SOURCES viewer_test.cpp USES tumble_video)
  target_compile_definitions(viewer_test PRIVATE TUMBLE_PROGRAM="$<TARGET_FILE:tumble>")
  add_dependencies(viewer_test tumble)
endif()

add_subdirectory(course)
