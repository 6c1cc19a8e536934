# What every target of this project has in common.

function(tumble_configure target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -ffp-contract=off
                                           $<$<BOOL:${TUMBLE_WERROR}>:-Werror>)
endfunction()

# tumble_library(NAME SOURCES file... [USES target...])
function(tumble_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_library(${name} STATIC ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC ${ARG_USES})
  tumble_configure(${name})
endfunction()

# tumble_test(NAME SOURCES file... [USES target...]): one GoogleTest program, a CTest test per case.
function(tumble_test name)
  if(NOT BUILD_TESTING)
    return()
  endif()
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_USES} GTest::gmock GTest::gtest_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  tumble_configure(${name})
  # A test spends its time in what it calls, and GoogleTest's templates are slow to optimise.
  target_compile_options(${name} PRIVATE -O0)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES ENVIRONMENT TUMBLE_CACHE=${PROJECT_BINARY_DIR}/cache TIMEOUT 900)
endfunction()

# tumble_feature(NAME SOURCES file... [USES target...]): code that registers itself as the program
# starts, such as a command or an assignment's checks. It goes into `tumble` whole.
function(tumble_feature name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_library(${name} OBJECT ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC ${ARG_USES})
  tumble_configure(${name})
  target_link_libraries(tumble PRIVATE ${name})
endfunction()

# Code that is loaded with a solution. `tumble` compiles the solution's own files with the same
# definitions; see grader/compile/toolchain.cpp.
function(tumble_solution_side target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  target_compile_definitions(${target} PRIVATE EIGEN_INITIALIZE_MATRICES_BY_NAN)
  target_link_libraries(${target} PRIVATE Eigen3::Eigen)
  tumble_configure(${target})
endfunction()

# The part of a service library that is the same for every assignment.
function(tumble_service_core)
  set(base ${PROJECT_SOURCE_DIR}/base)
  add_library(tumble_service_core OBJECT ${base}/link/entry_point.cpp ${base}/link/scene_run.cpp
                                         ${base}/physics/draw.cpp ${base}/physics/figures.cpp)
  tumble_solution_side(tumble_service_core)
  target_compile_options(tumble_service_core PRIVATE -O2)
endfunction()

# tumble_service(ASSIGNMENT SOURCES file...): what every solution to it is linked with. The fallbacks
# in service/absent_hooks.cpp stay a unit of their own, so that no caller has them inlined. Types
# that students never see go in the inline namespace `framework`, so that a student's own `Scene` or
# `Motion` is a different type to the linker.
function(tumble_service assignment)
  cmake_parse_arguments(ARG "" "" "SOURCES" ${ARGN})
  set(name ${assignment}-service)
  add_library(${name} STATIC ${ARG_SOURCES} service/absent_hooks.cpp
                             $<TARGET_OBJECTS:tumble_service_core>)
  tumble_solution_side(${name})
  target_compile_options(${name} PRIVATE -O2)
  set_target_properties(${name} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${TUMBLE_LIBRARY_FOLDER})
  set_source_files_properties(service/absent_hooks.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# tumble_checks(ASSIGNMENT SOURCES file... [USES target...]): the grader's side of an assignment,
# which is these files and all in checks/ and hidden/.
function(tumble_checks assignment)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  file(GLOB checks CONFIGURE_DEPENDS checks/*.cpp hidden/*.cpp)
  tumble_feature(${assignment}-checks SOURCES ${ARG_SOURCES} ${checks} USES tumble_marking ${ARG_USES})
  add_dependencies(tumble ${assignment}-service)

  # `tumble calibrate` compiles these itself. As targets they are here for scripts/lint.
  if(TUMBLE_LINT)
    file(GLOB folders LIST_DIRECTORIES true calibration/alternatives/* calibration/blind/* stand_ins)
    foreach(folder ${folders})
      cmake_path(GET folder FILENAME name)
      tumble_solution(${assignment}-calibration-${name} ${folder} ${assignment})
    endforeach()
  endif()
endfunction()

# tumble_solution(NAME FOLDER ASSIGNMENT): a solution as an ordinary target, for an IDE and for the
# compiler's warnings.
function(tumble_solution name folder assignment)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${name} MODULE ${sources})
  tumble_solution_side(${name})
  target_link_libraries(${name} PRIVATE ${assignment}-service)
  # A stub does not use its parameters yet.
  target_compile_options(${name} PRIVATE -Wno-unused-parameter)
endfunction()
