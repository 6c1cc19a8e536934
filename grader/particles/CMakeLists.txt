tumble_checks(particles SOURCES playback.cpp USES particles-scene)
