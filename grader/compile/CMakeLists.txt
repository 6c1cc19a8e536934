tumble_library(tumble_compile
  SOURCES build_cache.cpp builder.cpp compiler.cpp copies.cpp definitions.cpp first_error.cpp
          includes.cpp linker.cpp lost_hooks.cpp solution.cpp source_names.cpp symbols.cpp
          toolchain.cpp
  USES tumble_assignment)
