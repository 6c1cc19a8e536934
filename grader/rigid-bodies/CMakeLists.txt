tumble_checks(rigid-bodies SOURCES playback.cpp USES rigid-bodies-scene)
