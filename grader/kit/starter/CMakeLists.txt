pkg_check_modules(CMARK REQUIRED IMPORTED_TARGET libcmark-gfm)

tumble_library(tumble_starter
  SOURCES allow_list.cpp handout.cpp kit.cpp templates.cpp web_pages.cpp
  USES tumble_marking PkgConfig::CMARK)
