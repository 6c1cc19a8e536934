tumble_tests(particles_test USES tumble_engine particles-scene)
