tumble_test(base_test
  SOURCES broad_phase_test.cpp draw_test.cpp packet_test.cpp scene_file_test.cpp shape_test.cpp
          stash_test.cpp ../rigid-bodies/broad_phase.cpp
  USES rigid-bodies-scene)
