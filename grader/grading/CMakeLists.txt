tumble_library(tumble_grading
  SOURCES class_run.cpp examiner.cpp fingerprint.cpp results_folder.cpp scoring.cpp shots.cpp
  USES tumble_pages tumble_submission tumble_video)
