find_package(LibArchive REQUIRED)
find_path(MUSTACHE_FOLDER kainjow/mustache.hpp REQUIRED)
tumble_layer(tumble_classroom FOLDERS course submissions reports grading platforms
             USES tumble_engine LibArchive::LibArchive)
target_include_directories(tumble_classroom SYSTEM PUBLIC ${MUSTACHE_FOLDER})

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/platforms)
  # A bundle carries copies of these two libraries' headers.
  find_path(TOML_FOLDER toml++/toml.h HINTS ${TOML_INCLUDE_DIRS} REQUIRED)
  target_compile_definitions(tumble_classroom PRIVATE TUMBLE_TOML_FOLDER="${TOML_FOLDER}"
                                                      TUMBLE_MUSTACHE_FOLDER="${MUSTACHE_FOLDER}")
endif()
