tumble_library(tumble_marking
  SOURCES attempt.cpp blame.cpp catalogue.cpp check.cpp comparison.cpp marker.cpp random.cpp
          readings.cpp result.cpp result_json.cpp sitting.cpp unfit_file.cpp
  USES tumble_compile GTest::gtest nlohmann_json::nlohmann_json)
