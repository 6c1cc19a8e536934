find_package(LibArchive REQUIRED)

tumble_library(tumble_submission
  SOURCES archive_reader.cpp archive_writer.cpp contents.cpp encoding.cpp file_names.cpp
          kit_files.cpp submission.cpp unpack.cpp
  USES tumble_course LibArchive::LibArchive)
