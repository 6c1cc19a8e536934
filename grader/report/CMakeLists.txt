tumble_library(tumble_terminal SOURCES terminal.cpp USES tumble_marking)

find_path(MUSTACHE_FOLDER kainjow/mustache.hpp REQUIRED)
tumble_library(tumble_pages
  SOURCES class_page.cpp gradebook.cpp junit.cpp page.cpp plot_figure.cpp student_page.cpp
  USES tumble_marking)
target_include_directories(tumble_pages SYSTEM PRIVATE ${MUSTACHE_FOLDER})
