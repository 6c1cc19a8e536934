pkg_check_modules(TOML REQUIRED IMPORTED_TARGET tomlplusplus)

tumble_library(tumble_input
  SOURCES input/nearest_word.cpp input/staging_table.cpp input/toml_table.cpp
  USES Eigen3::Eigen fmt::fmt PkgConfig::TOML)

tumble_library(tumble_physics SOURCES physics/draw.cpp USES Eigen3::Eigen)

add_subdirectory(rigid-bodies)

if(TUMBLE_GRAPHICS)
  add_subdirectory(graphics)
endif()

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/tests)
  add_subdirectory(tests)
endif()
