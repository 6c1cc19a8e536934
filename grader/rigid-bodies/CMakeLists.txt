tumble_checks(rigid-bodies SOURCES client.cpp playback.cpp USES rigid-bodies-scene)
