tumble_checks(rigid-bodies SOURCES client.cpp instruments.cpp playback.cpp USES rigid-bodies-scene)
