# What the grader needs: scenes as data, and none of the hooks.
tumble_library(ik-scene SOURCES scene/scene_file.cpp USES tumble_input)

tumble_service(ik SOURCES service/requests.cpp)
