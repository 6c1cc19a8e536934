tumble_library(tumble_assignment
  SOURCES assignment.cpp playback.cpp rubric.cpp
  USES tumble_connection tumble_input)
