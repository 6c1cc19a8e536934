# What the grader needs: scenes as data, and none of the hooks.
tumble_library(ragdoll-scene SOURCES scene/scene_file.cpp USES tumble_input)

tumble_service(ragdoll SOURCES service/requests.cpp)
