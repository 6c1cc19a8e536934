find_package(rapidcheck REQUIRED)
tumble_library(tumble_samples SOURCES samples.cpp USES tumble_classroom)
tumble_tests(classroom_test USES tumble_samples tumble_launched rapidcheck)
tumble_program(class_bench tests SOURCES class_bench.cpp
               USES tumble_samples tumble_authoring tumble_launched)
