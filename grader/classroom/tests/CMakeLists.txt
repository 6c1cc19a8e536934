find_package(rapidcheck REQUIRED)
tumble_library(tumble_samples SOURCES samples.cpp USES tumble_classroom)
tumble_tests(classroom_test USES tumble_samples tumble_launched rapidcheck)
tumble_program(class_bench tests SOURCES class_bench.cpp
               USES tumble_samples tumble_authoring tumble_launched)

if(TARGET tumble_desk AND TUMBLE_GRAPHICS)
  foreach(part browser server)
    add_test(NAME Desk.${part} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/desk/${part}_test.js)
    set_tests_properties(Desk.${part} PROPERTIES TIMEOUT 900 ENVIRONMENT
                         "TUMBLE_CACHE=${PROJECT_BINARY_DIR}/cache;TUMBLE_PROGRAM=${PROJECT_BINARY_DIR}/bin/tumble")
  endforeach()
endif()
