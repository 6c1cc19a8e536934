tumble_checks(ragdoll SOURCES playback.cpp USES ragdoll-scene)
