find_library(CSV_LIBRARY csv REQUIRED)

tumble_library(tumble_platforms
  SOURCES bundle.cpp class_files.cpp csv_table.cpp hosted_results.cpp moodle_timing.cpp
          similarity.cpp worksheet.cpp worksheet_columns.cpp
  USES tumble_pages tumble_submission ${CSV_LIBRARY})

# A bundle carries copies of these two libraries' headers.
find_path(TOML_FOLDER toml++/toml.h HINTS ${TOML_INCLUDE_DIRS} REQUIRED)
target_compile_definitions(tumble_platforms PRIVATE TUMBLE_TOML_FOLDER="${TOML_FOLDER}"
                                                    TUMBLE_MUSTACHE_FOLDER="${MUSTACHE_FOLDER}")

if(BUILD_TESTING)
  find_package(rapidcheck REQUIRED)
endif()
tumble_test(platforms_test SOURCES worksheet_test.cpp USES tumble_platforms rapidcheck)
