tumble_library(tumble_course SOURCES course.cpp late_policy.cpp overrides.cpp USES tumble_marking)
