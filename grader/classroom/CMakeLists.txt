tumble_layer(tumble_classroom FOLDERS course submissions reports marking grading platforms copying term
             USES tumble_engine LibArchive::LibArchive)
target_include_directories(tumble_classroom SYSTEM PUBLIC ${MUSTACHE_FOLDER})

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/platforms)
  # A bundle carries copies of these two libraries' headers, and a kit of Mustache's.
  find_path(TOML_FOLDER toml++/toml.h REQUIRED)
  target_compile_definitions(tumble_classroom PUBLIC TUMBLE_TOML_FOLDER="${TOML_FOLDER}"
                                                     TUMBLE_MUSTACHE_FOLDER="${MUSTACHE_FOLDER}")
endif()

# A kit does not have the desk, and a bundle does not have its library.
if(HTTPLIB_FOUND AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/desk)
  tumble_layer(tumble_desk FOLDERS desk USES tumble_classroom PkgConfig::HTTPLIB)
endif()
