pkg_check_modules(TOML REQUIRED IMPORTED_TARGET tomlplusplus)

tumble_library(tumble_input
  SOURCES input/nearest_word.cpp input/outline_table.cpp input/staging_table.cpp input/toml_table.cpp
  USES Eigen3::Eigen fmt::fmt PkgConfig::TOML)

tumble_library(tumble_physics SOURCES physics/draw.cpp physics/figures.cpp USES Eigen3::Eigen)

tumble_service_core()
foreach(assignment ${TUMBLE_ASSIGNMENTS})
  add_subdirectory(${assignment})
endforeach()

if(TUMBLE_GRAPHICS)
  add_subdirectory(graphics)
endif()

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/tests)
  add_subdirectory(tests)
endif()
