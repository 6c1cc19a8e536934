# Each layer uses only those before it, and an assignment only the first two.
foreach(folder system engine classroom authoring cli ${TUMBLE_ASSIGNMENTS})
  add_subdirectory(${folder})
endforeach()
