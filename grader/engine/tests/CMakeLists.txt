tumble_library(tumble_specimens SOURCES specimens.cpp USES tumble_authoring tumble_launched)
target_compile_options(tumble_specimens PRIVATE -O0)
tumble_tests(engine_test USES tumble_specimens)
