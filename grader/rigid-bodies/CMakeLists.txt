tumble_checks(rigid-bodies SOURCES growing_scene.cpp playback.cpp shape_models.cpp USES rigid-bodies-scene)
