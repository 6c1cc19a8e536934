tumble_layer(tumble_engine FOLDERS worker assignment scenes compile checks findings marks videos
  USES tumble_system GTest::gmock nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS}
       $<$<BOOL:${TUMBLE_GRAPHICS}>:tumble_graphics>)
target_compile_definitions(tumble_engine PUBLIC TUMBLE_GRAPHICS=$<BOOL:${TUMBLE_GRAPHICS}>
                           PRIVATE TUMBLE_EGL=$<BOOL:${TUMBLE_EGL}>)

tumble_program(tumble-worker lib SOURCES worker/program/worker_main.cpp worker/program/stack_reports.cpp
               USES tumble_guards tumble_script Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(tumble-worker PROPERTIES ENABLE_EXPORTS OFF)

# What the engine runs and loads is built with any program that has it.
list(TRANSFORM TUMBLE_ASSIGNMENTS APPEND -checks OUTPUT_VARIABLE checks)
add_library(tumble_runtime INTERFACE)
add_dependencies(tumble_runtime tumble-worker ${checks})
target_link_libraries(tumble_engine INTERFACE tumble_runtime)
