tumble_solution(reference-advanced ${PROJECT_SOURCE_DIR}/reference/advanced rigid-bodies)
target_compile_options(reference-advanced PRIVATE -O2 -DNDEBUG)
set_target_properties(reference-advanced PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

tumble_library(advanced_cases SOURCES cases.cpp engine.cpp measures.cpp ../checks/mechanics.cpp
               USES rigid-bodies-scene tumble_engine)

tumble_tests(rigid_bodies_test USES advanced_cases tumble_specimens tumble_launched)
target_compile_definitions(rigid_bodies_test PRIVATE TUMBLE_ADVANCED="$<TARGET_FILE:reference-advanced>")
add_dependencies(rigid_bodies_test reference-advanced)

add_test(NAME Advanced.ScoresFullPointsOn20Seeds
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-seeds $<TARGET_FILE:tumble> 20)
set_tests_properties(Advanced.ScoresFullPointsOn20Seeds
                     PROPERTIES ENVIRONMENT TUMBLE_CACHE=${PROJECT_BINARY_DIR}/cache TIMEOUT 900)

# The benchmark is there if its libraries are, and is built only on request.
find_package(benchmark QUIET)
pkg_check_modules(PEERS QUIET IMPORTED_TARGET bullet-float64 ode)
if(benchmark_FOUND AND PEERS_FOUND)
  file(GLOB sources engines_bench/*.cpp)
  tumble_program(engines_bench tests SOURCES ${sources}
                 USES advanced_cases benchmark::benchmark PkgConfig::PEERS)
  # The peers' inline functions and our callbacks are part of their time.
  target_compile_options(engines_bench PRIVATE -O2 -DNDEBUG)
  set_target_properties(engines_bench PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${TUMBLE_LINT}>>)
endif()
