add_executable(tumble-worker worker_main.cpp)
target_link_libraries(tumble-worker PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(tumble-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${TUMBLE_LIBRARY_FOLDER})
tumble_configure(tumble-worker)

tumble_library(tumble_connection
  SOURCES connection.cpp crash_report.cpp limits.cpp local_connection.cpp worker_connection.cpp
  USES tumble_system ${CMAKE_DL_LIBS})
add_dependencies(tumble_connection tumble-worker)
