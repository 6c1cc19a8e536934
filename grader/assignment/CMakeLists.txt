tumble_library(tumble_assignment
  SOURCES assignment.cpp assignment_code.cpp playback.cpp rubric.cpp scene_client.cpp
          scene_playback.cpp
  USES tumble_connection tumble_input tumble_physics)
