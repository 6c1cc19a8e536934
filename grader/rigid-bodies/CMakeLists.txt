file(GLOB checks CONFIGURE_DEPENDS checks/*.cpp hidden/*.cpp)
tumble_feature(rigid-bodies-checks
  SOURCES client.cpp playback.cpp ${checks}
  USES tumble_marking rigid-bodies-scene)
add_dependencies(tumble rigid-bodies-service)
