tumble_library(tumble_system
  SOURCES files.cpp hash.cpp installation.cpp parallel.cpp process.cpp progress.cpp
          source_text.cpp text.cpp
  USES fmt::fmt PkgConfig::LIBMD Threads::Threads)

get_target_property(eigen_folder Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
set_property(SOURCE installation.cpp PROPERTY COMPILE_DEFINITIONS
  TUMBLE_VERSION="${PROJECT_VERSION}"
  TUMBLE_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  TUMBLE_LIBRARY_FOLDER="${TUMBLE_LIBRARY_FOLDER}"
  TUMBLE_EIGEN_FOLDER="${eigen_folder}")
