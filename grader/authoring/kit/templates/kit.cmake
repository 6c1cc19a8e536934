set(TUMBLE_IS_KIT ON)
set(TUMBLE_ASSIGNMENT_IS_BUILT_IN {{isBuiltIn}})

# A kit has none of Tumble's own tests. Its tests are the visible checks, run on student/.
set(BUILD_TESTING OFF)

foreach(check
    {{checks}})
  add_test(NAME ${check} COMMAND tumble check --assignment {{assignment}} --only ${check}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
