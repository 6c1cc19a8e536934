tumble_library(tumble_specimens SOURCES specimens.cpp USES tumble_authoring tumble_launched)
target_compile_options(tumble_specimens PRIVATE -O0)
tumble_tests(engine_test USES tumble_specimens)

if(TUMBLE_GRAPHICS)
  tumble_program(graphics_bench tests SOURCES graphics_bench.cpp plain_path_bench.cpp
                 USES tumble_engine)
else()
  set_source_files_properties(video_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
