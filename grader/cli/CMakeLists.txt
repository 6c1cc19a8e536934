tumble_library(tumble_arguments SOURCES arguments.cpp USES tumble_submission)

tumble_feature(student-commands
  SOURCES check_command.cpp export_command.cpp live_scene.cpp render_command.cpp
          simulate_command.cpp view_command.cpp
  USES tumble_arguments tumble_course tumble_export tumble_pages tumble_terminal tumble_video)

tumble_feature(kit-commands SOURCES doctor_command.cpp pack_command.cpp
               USES tumble_arguments tumble_kit tumble_terminal)

if(TARGET tumble_starter)
  tumble_feature(starter-command SOURCES starter_command.cpp
                 USES tumble_arguments tumble_course tumble_starter)
endif()

if(TARGET tumble_calibration)
  tumble_feature(calibrate-command SOURCES calibrate_command.cpp
                 USES tumble_arguments tumble_calibration tumble_course)
endif()

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/instructor/CMakeLists.txt)
  add_subdirectory(instructor)
endif()
