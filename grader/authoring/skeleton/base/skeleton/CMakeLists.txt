# What the grader needs: scenes as data, and none of the hooks.
tumble_library(skeleton-scene SOURCES scene/scene_file.cpp USES tumble_input)

# What every solution is linked with.
tumble_service(skeleton SOURCES service/requests.cpp)
