tumble_layer(tumble_base FOLDERS input physics USES Eigen3::Eigen fmt::fmt ${TOML_LIBRARY} Iconv::Iconv)

tumble_service_core()
foreach(assignment ${TUMBLE_ASSIGNMENTS})
  add_subdirectory(${assignment})
endforeach()

if(TUMBLE_GRAPHICS)
  add_subdirectory(graphics)
endif()
