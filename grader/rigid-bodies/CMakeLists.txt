tumble_checks(rigid-bodies SOURCES instruments.cpp playback.cpp USES rigid-bodies-scene)
