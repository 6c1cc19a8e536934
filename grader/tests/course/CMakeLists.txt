tumble_test(assignments_test
  SOURCES assignments_test.cpp ground_files_test.cpp motions_test.cpp scene_errors_test.cpp
  USES particles-checks ragdoll-checks ik-checks tumble_marking)
target_compile_definitions(assignments_test PRIVATE TUMBLE_PROGRAM="$<TARGET_FILE:tumble>"
                                                    TUMBLE_GRAPHICS=$<BOOL:${TUMBLE_GRAPHICS}>)
add_dependencies(assignments_test tumble)
