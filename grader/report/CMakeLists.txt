tumble_library(tumble_terminal SOURCES terminal.cpp USES tumble_marking)
