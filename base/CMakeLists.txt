# The worker has this one too.
tumble_layer(tumble_script FOLDERS script USES PkgConfig::LUA)
tumble_layer(tumble_base FOLDERS input physics geometry
  USES Eigen3::Eigen fmt::fmt ${TOML_LIBRARY} Iconv::Iconv LibArchive::LibArchive PkgConfig::QHULL tumble_script)

tumble_service_core()
foreach(assignment ${TUMBLE_ASSIGNMENTS})
  add_subdirectory(${assignment})
endforeach()

if(TUMBLE_GRAPHICS)
  add_subdirectory(graphics)
endif()
