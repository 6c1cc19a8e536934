find_package(nlohmann_json REQUIRED)
tumble_layer(tumble_engine FOLDERS worker assignment scenes compile checks findings marks videos
  USES tumble_system GTest::gmock nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS}
       $<$<BOOL:${TUMBLE_GRAPHICS}>:tumble_graphics>)
target_compile_definitions(tumble_engine PUBLIC TUMBLE_GRAPHICS=$<BOOL:${TUMBLE_GRAPHICS}>)

set(sources worker_main.cpp stack_reports.cpp)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET libseccomp)
  list(APPEND sources guards_linux.cpp supervisor_linux.cpp)
  # A confined solution can open no file, so every library that it may need is loaded beforehand.
  set(libraries PkgConfig::SECCOMP -Wl,--no-as-needed m)
endif()
list(TRANSFORM sources PREPEND worker/program/)
tumble_program(tumble-worker lib SOURCES ${sources} USES ${CMAKE_DL_LIBS} ${libraries})
set_target_properties(tumble-worker PROPERTIES ENABLE_EXPORTS OFF)

# What the engine runs and loads is built with any program that has it.
list(TRANSFORM TUMBLE_ASSIGNMENTS APPEND -checks OUTPUT_VARIABLE checks)
add_library(tumble_runtime INTERFACE)
add_dependencies(tumble_runtime tumble-worker ${checks})
target_link_libraries(tumble_engine INTERFACE tumble_runtime)
