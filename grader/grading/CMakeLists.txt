tumble_library(tumble_grading
  SOURCES class_run.cpp examiner.cpp fingerprint.cpp results_folder.cpp scoring.cpp shots.cpp
  USES tumble_pages tumble_submission tumble_video)

tumble_test(grading_test
  SOURCES reply_fuzz_test.cpp scoring_test.cpp
  USES tumble_grading rigid-bodies-checks)
if(BUILD_TESTING)
  add_dependencies(grading_test rigid-bodies-service)
endif()
