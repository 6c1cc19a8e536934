tumble_library(tumble_course SOURCES course.cpp late_policy.cpp overrides.cpp USES tumble_marking)

tumble_test(course_test SOURCES course_test.cpp USES tumble_course)
