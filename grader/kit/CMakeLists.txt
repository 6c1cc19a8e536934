tumble_library(tumble_kit SOURCES hand_in.cpp needs.cpp USES tumble_submission tumble_video)

# What makes a kit is no part of one.
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/starter)
  add_subdirectory(starter)
endif()

tumble_test(kit_test SOURCES hand_in_test.cpp needs_test.cpp starter/kit_test.cpp
            USES tumble_submission)
if(BUILD_TESTING)
  add_dependencies(kit_test tumble)
  target_compile_definitions(kit_test PRIVATE TUMBLE_PROGRAM="$<TARGET_FILE:tumble>")
endif()
