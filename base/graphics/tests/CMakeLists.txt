if(TUMBLE_GRAPHICS)
  tumble_tests(graphics_test USES tumble_graphics)
  tumble_program(graphics_bench tests SOURCES graphics_bench.cpp plain_path_bench.cpp
                 USES tumble_graphics)
endif()
