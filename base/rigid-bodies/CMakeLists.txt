# What the grader needs: bodies and scenes as data, and none of the hooks.
tumble_library(rigid-bodies-scene
  SOURCES mesh.cpp rigid_body.cpp shape.cpp scene/obstacle_tables.cpp scene/scene_builder.cpp
  USES tumble_input tumble_physics)

tumble_service(rigid-bodies
  SOURCES broad_phase.cpp mesh.cpp rigid_body.cpp shape.cpp world.cpp service/needed_hooks.cpp
          service/requests.cpp service/scene_script.cpp service/script_functions.cpp service/simulation.cpp)
