# Every file in checks/ and hidden/ is taken too.
tumble_checks(skeleton SOURCES playback.cpp USES skeleton-scene)
