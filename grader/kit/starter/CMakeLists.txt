# A grading platform's image makes no kits, so it need not have this library.
pkg_check_modules(CMARK IMPORTED_TARGET libcmark-gfm)
if(NOT CMARK_FOUND)
  message(STATUS "There is no libcmark-gfm, so `tumble starter` is left out")
  return()
endif()

tumble_library(tumble_starter
  SOURCES allow_list.cpp handout.cpp kit.cpp templates.cpp web_pages.cpp
  USES tumble_marking PkgConfig::CMARK)
target_include_directories(tumble_starter SYSTEM PRIVATE ${MUSTACHE_FOLDER})
