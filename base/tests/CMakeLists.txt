tumble_tests(base_test SOURCES ../rigid-bodies/broad_phase.cpp USES tumble_base rigid-bodies-scene)
