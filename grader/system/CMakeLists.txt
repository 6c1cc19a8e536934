pkg_check_modules(LIBMD REQUIRED IMPORTED_TARGET libmd)
tumble_layer(tumble_system FOLDERS . USES tumble_base PkgConfig::LIBMD Threads::Threads)

get_target_property(eigen_folder Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
set_property(SOURCE installation.cpp PROPERTY COMPILE_DEFINITIONS
  TUMBLE_VERSION="${PROJECT_VERSION}"
  TUMBLE_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  TUMBLE_LIBRARY_FOLDER="${TUMBLE_LIBRARY_FOLDER}"
  TUMBLE_EIGEN_FOLDER="${eigen_folder}")
