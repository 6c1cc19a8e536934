tumble_checks(ik SOURCES playback.cpp USES ik-scene)
