# What the grader needs: bodies and scenes as data, and none of the hooks.
tumble_library(rigid-bodies-scene
  SOURCES rigid_body.cpp shape.cpp scene/scene_file.cpp
  USES tumble_input tumble_physics)

tumble_service(rigid-bodies
  SOURCES broad_phase.cpp rigid_body.cpp shape.cpp world.cpp service/requests.cpp)
