tumble_library(tumble_compile
  SOURCES build_cache.cpp builder.cpp first_error.cpp includes.cpp solution.cpp toolchain.cpp
  USES tumble_assignment)
