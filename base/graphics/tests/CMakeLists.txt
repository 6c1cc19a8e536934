if(TUMBLE_GRAPHICS)
  tumble_tests(graphics_test USES tumble_graphics)
endif()
