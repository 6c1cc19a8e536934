tumble_layer(tumble_system FOLDERS . USES tumble_base PkgConfig::LIBMD Threads::Threads)

get_target_property(eigen_folder Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
target_compile_definitions(tumble_system PRIVATE
  TUMBLE_VERSION="${PROJECT_VERSION}"
  TUMBLE_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  TUMBLE_LIBRARY_FOLDER="${TUMBLE_LIBRARY_FOLDER}"
  TUMBLE_EIGEN_FOLDER="${eigen_folder}"
  TUMBLE_ENVIRONMENT="${TUMBLE_ENVIRONMENT}"
  TUMBLE_SDK="${CMAKE_OSX_SYSROOT}")

# What the worker takes from here. It links nothing else of Tumble's.
add_library(tumble_guards INTERFACE)
target_sources(tumble_guards INTERFACE host_linux.cpp host_macos.cpp)
if(SECCOMP_FOUND)
  target_sources(tumble_guards INTERFACE guards/guards_linux.cpp guards/supervisor_linux.cpp)
  # A confined solution can open no file, so every library that it may need is loaded beforehand.
  target_link_libraries(tumble_guards INTERFACE PkgConfig::SECCOMP -Wl,--no-as-needed m)
else()
  target_sources(tumble_guards INTERFACE guards/guards_absent.cpp)
endif()
