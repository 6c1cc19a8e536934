find_package(assimp REQUIRED)
tumble_tests(authoring_test USES tumble_authoring tumble_launched assimp::assimp)
