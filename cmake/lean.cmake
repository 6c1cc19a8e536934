# How a kit is built. Its Tumble is compiled once and never edited, so what counts is the time to
# the first verdict. Most of that goes into reading the same headers and optimising the same
# templates over and over. So the code is joined into a few large units, and only the physics is
# optimised. Names in unnamed namespaces must differ within each of those units.

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/CMakeFiles/nothing.cpp CONTENT "")

# tumble_join(TARGET library...): the target is one unit, which also holds those libraries' sources.
function(tumble_join target)
  foreach(library ${ARGN})
    get_target_property(folder ${library} SOURCE_DIR)
    get_target_property(sources ${library} SOURCES)
    foreach(source ${sources})
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
      target_sources(${target} PRIVATE ${source})
    endforeach()
    target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:${library},COMPILE_DEFINITIONS>)
    set_property(TARGET ${library} PROPERTY SOURCES ${PROJECT_BINARY_DIR}/CMakeFiles/nothing.cpp)
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 0)
endfunction()

set(assignment ${TUMBLE_DEFAULT_ASSIGNMENT})
tumble_join(tumble tumble_base tumble_system tumble_engine tumble_classroom tumble_authoring tumble_commands)
tumble_join(tumble-worker)
if(TUMBLE_GRAPHICS)
  tumble_join(tumble_graphics)
endif()
# An instructor's own assignment has only ever been built as its CMakeLists.txt files say.
if(TUMBLE_ASSIGNMENT_IS_BUILT_IN)
  tumble_join(${assignment}-checks ${assignment}-scene)
  tumble_join(${assignment}-service tumble_service_core)
endif()
if(CMAKE_BUILD_TYPE)
  return()
endif()
# At -O2 it takes half as long again to compile.
target_compile_options(${assignment}-service PRIVATE -O1)
foreach(target tumble tumble-worker tumble_script tumble_graphics ${assignment}-checks)
  if(TARGET ${target})
    target_compile_options(${target} PRIVATE -O0 $<$<NOT:$<BOOL:${TUMBLE_WERROR}>>:-w>)
    # Eigen's assertions are there for solutions, and are much of the cost of unoptimised code.
    target_compile_definitions(${target} PRIVATE EIGEN_NO_DEBUG)
  endif()
endforeach()
