# What every target of this project has in common.

include(${CMAKE_CURRENT_LIST_DIR}/hooks.cmake)

function(tumble_configure target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}
                                               ${PROJECT_SOURCE_DIR}/cmake/forwarding)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -ffp-contract=off
                                           $<$<BOOL:${TUMBLE_WERROR}>:-Werror>)
endfunction()

# tumble_library(NAME SOURCES file... [USES target...]). Whatever uses it gets all of its code, since
# commands and checks register themselves, and checks call into the program that loads them.
function(tumble_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_library(${name} OBJECT ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC ${ARG_USES})
  target_sources(${name} INTERFACE $<TARGET_OBJECTS:${name}>)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  tumble_configure(${name})
endfunction()

# tumble_layer(NAME FOLDERS folder... [USES target...]): a library of all the sources in those
# folders. A student's kit has only some of them. A unity build compiles each folder as one unit.
function(tumble_layer name)
  cmake_parse_arguments(ARG "" "" "FOLDERS;USES" ${ARGN})
  tumble_library(${name} USES ${ARG_USES})
  set_target_properties(${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(folder ${ARG_FOLDERS})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    target_sources(${name} PRIVATE ${sources})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# tumble_program(NAME FOLDER SOURCES file... [USES target...]): a program in that part of the build.
function(tumble_program name folder)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_USES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder}
                                           ENABLE_EXPORTS ON)
  tumble_configure(${name})
endfunction()

# What an assignment's own code may use. The program has the code, so these give only the headers.
foreach(library tumble_input tumble_physics)
  add_library(${library} INTERFACE)
  target_link_libraries(${library} INTERFACE Eigen3::Eigen fmt::fmt)
endforeach()

# Code that is loaded with a solution. `tumble` compiles the solution's own files with the same
# definitions; see grader/engine/compile/toolchain.cpp.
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
                                         ${base}/physics/draw.cpp ${base}/physics/figures.cpp
                                         ${base}/geometry/triangle_tree.cpp)
  tumble_solution_side(tumble_service_core)
  target_compile_options(tumble_service_core PRIVATE -O2)
endfunction()

# tumble_service(ASSIGNMENT SOURCES file...): what every solution to it is linked with. The fallbacks
# of its hooks stay a unit of their own, so that no caller has them inlined. Types
# that students never see go in the inline namespace `framework`, so that a student's own `Scene` or
# `Motion` is a different type to the linker.
function(tumble_service assignment)
  cmake_parse_arguments(ARG "" "" "SOURCES" ${ARGN})
  set(name ${assignment}-service)
  tumble_list_hooks(${assignment})
  add_library(${name} STATIC ${ARG_SOURCES} ${offers_file} ${fallbacks_file}
                             $<TARGET_OBJECTS:tumble_service_core>)
  tumble_solution_side(${name})
  target_compile_options(${name} PRIVATE -O2)
  set_target_properties(${name} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${TUMBLE_LIBRARY_FOLDER})
  set_source_files_properties(${fallbacks_file} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                           COMPILE_OPTIONS -Wno-unused-parameter)
endfunction()

# tumble_check_module(NAME SOURCES file... [USES target...]): checks that `tumble` can load.
function(tumble_check_module name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_library(${name} MODULE ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE tumble_input ${ARG_USES})
  target_include_directories(${name} SYSTEM PRIVATE
                             $<TARGET_PROPERTY:GTest::gtest,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_options(${name} PRIVATE -include grader/engine/checks/counted_assertions.hpp)
  target_link_options(${name} PRIVATE $<$<PLATFORM_ID:Darwin>:LINKER:-undefined,dynamic_lookup>)
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${TUMBLE_LIBRARY_FOLDER})
  tumble_configure(${name})
endfunction()

# The checks in an assignment's folder of a course. Each is a unit of its own, so that its names
# cannot clash with those of a later Tumble.
function(tumble_course_checks variable folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/checks/*.cpp ${folder}/hidden/*.cpp)
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# tumble_checks(ASSIGNMENT SOURCES file... [USES target...]): the grader's side of an assignment,
# which is these files and all in checks/ and hidden/. `tumble` loads it when it is needed.
function(tumble_checks assignment)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  set(name ${assignment}-checks)
  file(GLOB checks CONFIGURE_DEPENDS checks/*.cpp hidden/*.cpp)
  tumble_course_checks(added ${PROJECT_SOURCE_DIR}/grader/course/${assignment})
  tumble_check_module(${name} SOURCES ${ARG_SOURCES} ${checks} ${added} USES ${ARG_USES})
  # A public image gets these only with each job, and then nothing else is to be compiled again.
  if(TUMBLE_HIDDEN_COMES_LATER)
    file(GLOB hidden hidden/*.cpp)
    set_source_files_properties(${hidden} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
  add_dependencies(${name} ${assignment}-service)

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
