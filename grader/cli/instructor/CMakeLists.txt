tumble_feature(instructor-commands
  SOURCES class_options.cpp grade_command.cpp init_command.cpp
  USES tumble_arguments tumble_grading tumble_platforms)
