add_executable(tumble-worker stack_reports.cpp worker_main.cpp)
target_link_libraries(tumble-worker PRIVATE ${CMAKE_DL_LIBS})
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET libseccomp)
  target_sources(tumble-worker PRIVATE guards_linux.cpp readable_paths.cpp supervisor_linux.cpp)
  # A confined solution can open no file, so every library that it may need is loaded beforehand.
  target_link_libraries(tumble-worker PRIVATE PkgConfig::SECCOMP -Wl,--no-as-needed m)
else()
  target_sources(tumble-worker PRIVATE guards_absent.cpp)
endif()
set_target_properties(tumble-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${TUMBLE_LIBRARY_FOLDER})
tumble_configure(tumble-worker)

tumble_library(tumble_connection
  SOURCES confinement.cpp connection.cpp crash_report.cpp hang_watch.cpp limits.cpp
          local_connection.cpp source_lines.cpp worker_connection.cpp workshop.cpp
  USES tumble_system ${CMAKE_DL_LIBS})
add_dependencies(tumble_connection tumble-worker)
