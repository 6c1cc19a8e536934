pkg_check_modules(TOML REQUIRED IMPORTED_TARGET tomlplusplus)
find_package(Iconv REQUIRED)
tumble_layer(tumble_base FOLDERS input physics USES Eigen3::Eigen fmt::fmt PkgConfig::TOML Iconv::Iconv)

tumble_service_core()
foreach(assignment ${TUMBLE_ASSIGNMENTS})
  add_subdirectory(${assignment})
endforeach()

if(TUMBLE_GRAPHICS)
  add_subdirectory(graphics)
endif()
