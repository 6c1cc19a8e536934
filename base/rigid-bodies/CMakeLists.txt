# What the grader needs: bodies and scenes as data, and none of the hooks.
tumble_library(rigid-bodies-scene
  SOURCES rigid_body.cpp shape.cpp scene/scene_file.cpp
  USES tumble_input tumble_physics)

# What every solution is linked with. Its types that students never see are in the inline namespace
# `framework`, so that a student's own `Scene` or `Motion` is a different type to the linker.
add_library(rigid-bodies-service STATIC
  ../link/entry_point.cpp ../physics/draw.cpp broad_phase.cpp rigid_body.cpp shape.cpp world.cpp
  service/absent_hooks.cpp service/requests.cpp service/simulation.cpp)
tumble_solution_side(rigid-bodies-service)
target_compile_options(rigid-bodies-service PRIVATE -O2)
set_target_properties(rigid-bodies-service PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${TUMBLE_LIBRARY_FOLDER})
set_source_files_properties(service/absent_hooks.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
