tumble_library(tumble_course SOURCES course.cpp USES tumble_marking)
