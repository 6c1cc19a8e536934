find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(LIBMD REQUIRED IMPORTED_TARGET libmd)

add_executable(tumble cli/main.cpp)
target_link_libraries(tumble PRIVATE CLI11::CLI11 tumble_system tumble_input)
# Parsing a command line needs no speed, and CLI11 is slow to optimise.
target_compile_options(tumble PRIVATE -O0)
tumble_configure(tumble)

# Each folder uses only those before it. A student's kit has only some of them.
foreach(folder system worker assignment compile marking video export course report submission
               grading platforms kit calibration ${TUMBLE_ASSIGNMENTS} cli authoring tests
               advanced bench)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
