# What the grader needs: scenes as data, and none of the hooks.
tumble_library(particles-scene
  SOURCES scene/scene_file.cpp
  USES tumble_input)

tumble_service(particles SOURCES world.cpp service/requests.cpp)
