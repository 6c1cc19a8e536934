tumble_library(tumble_calibration SOURCES calibration_set.cpp fairness.cpp USES tumble_marking)
