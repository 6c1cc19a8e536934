# Without tinygltf, as on a Mac, the other two formats are still written.
pkg_check_modules(TINYGLTF QUIET IMPORTED_TARGET tinygltf)

tumble_library(tumble_export SOURCES bake.cpp gltf.cpp mel.cpp rib.cpp solid_mesh.cpp
               USES tumble_input tumble_system)
if(TINYGLTF_FOUND)
  target_link_libraries(tumble_export PRIVATE PkgConfig::TINYGLTF)
  target_compile_definitions(tumble_export PRIVATE TUMBLE_HAS_TINYGLTF)
endif()

if(BUILD_TESTING)
  find_package(assimp REQUIRED)
  tumble_test(export_test SOURCES export_test.cpp USES tumble_export assimp::assimp)
  target_compile_definitions(export_test PRIVATE TUMBLE_PROGRAM="$<TARGET_FILE:tumble>"
                                                 TUMBLE_NPM_FOLDER="${PROJECT_BINARY_DIR}/npm")
  add_dependencies(export_test tumble)
endif()
