file(GLOB checks CONFIGURE_DEPENDS checks/*.cpp hidden/*.cpp)
tumble_feature(rigid-bodies-checks
  SOURCES client.cpp playback.cpp ${checks}
  USES tumble_marking rigid-bodies-scene)
add_dependencies(tumble rigid-bodies-service)

# `tumble calibrate` compiles these itself. As targets they are here for scripts/lint.
if(TUMBLE_LINT)
  file(GLOB folders LIST_DIRECTORIES true calibration/alternatives/* calibration/blind/*)
  foreach(folder ${folders})
    cmake_path(GET folder FILENAME name)
    tumble_solution(calibration-${name} ${folder} rigid-bodies)
  endforeach()
endif()
