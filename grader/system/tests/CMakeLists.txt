tumble_tests(system_test USES tumble_system)
