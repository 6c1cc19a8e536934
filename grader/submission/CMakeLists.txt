find_package(LibArchive REQUIRED)

tumble_library(tumble_submission
  SOURCES archive_reader.cpp archive_writer.cpp contents.cpp encoding.cpp file_names.cpp
          kit_files.cpp submission.cpp unpack.cpp
  USES tumble_course LibArchive::LibArchive)

if(BUILD_TESTING)
  tumble_library(tumble_samples SOURCES samples.cpp USES tumble_submission)
endif()
tumble_test(submission_test SOURCES contents_test.cpp submission_test.cpp USES tumble_samples)
