find_library(CSV_LIBRARY csv REQUIRED)

tumble_library(tumble_platforms
  SOURCES class_files.cpp csv_table.cpp moodle_timing.cpp worksheet.cpp worksheet_columns.cpp
  USES tumble_pages tumble_submission ${CSV_LIBRARY})
