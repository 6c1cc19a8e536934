# Makes everything else that a hook needs from its one entry in base/NAME/hooks.hpp:
#
#   TUMBLE_TASK("base.force")
#   Vec3 forceOn(const Ball& ball, const Vec3& gravity);
#
#   fallbacks.cpp    what runs if a solution does not define it; the grader reads a copy
#   offers.cpp       the worker's side, which turns a request into a call
#   hook_calls.hpp   the class Hooks, whose members make those requests for the checks
#
# Any other *_hooks.hpp there is read likewise. A solution that does not include it never sees its names.
#
# A TUMBLE_REQUEST in service/requests.hpp gets the last two. If that file declares
# `Type& loadedWorld();`, a parameter of that type does not travel: the worker passes that object.

# The text of a file here, or nothing. A change to the file has CMake run again.
function(tumble_read variable file)
  set(text "")
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${file})
    file(READ ${file} text)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endif()
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

# "ball;gravity" for "const Ball& ball, const Vec3& gravity".
function(tumble_parameter_names variable parameters)
  while(parameters MATCHES "<[^<>]*>")
    string(REGEX REPLACE "<[^<>]*>" "" parameters "${parameters}")
  endwhile()
  string(REPLACE "," ";" names "${parameters}")
  list(TRANSFORM names REPLACE "^ *[^ =][^=]*[ &]([A-Za-z0-9_]+) *$" "\\1")
  if(names MATCHES "[^A-Za-z0-9_;]")
    message(FATAL_ERROR "${header}: each parameter of ${name} needs a name, and may have no default")
  endif()
  set(${variable} "${names}" PARENT_SCOPE)
endfunction()

# Writes the three files, and sets `fallbacks_file` and `offers_file`.
function(tumble_list_hooks assignment)
  set(header base/${assignment}/hooks.hpp)
  tumble_read(hooks hooks.hpp)
  set(includes "#include \"${header}\"\n")
  file(GLOB others CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_hooks.hpp)
  foreach(other ${others})
    tumble_read(more ${other})
    string(APPEND hooks "${more}")
    string(APPEND includes "#include \"base/${assignment}/${other}\"\n")
  endforeach()
  tumble_read(requests service/requests.hpp)
  # An assignment may also write fallbacks itself, for hooks that it declares with TUMBLE_HOOK.
  tumble_read(own_fallbacks service/absent_hooks.cpp)
  string(REGEX REPLACE "//[^\n]*" "" text "${hooks}${requests}")
  string(REGEX REPLACE "[ \t\r\n]+" " " text "${text}")
  string(REGEX MATCH "namespace [A-Za-z0-9_:]+" namespace "${text}")
  set(world "")
  if(text MATCHES "([A-Za-z0-9_]+)& loadedWorld\\(\\)")
    set(world "(const )?${CMAKE_MATCH_1}& ([A-Za-z0-9_]+)")
  endif()

  string(REGEX MATCHALL "TUMBLE_(TASK|REQUEST)[^;]*" entries "${text}")
  foreach(entry IN LISTS entries)
    # The marker, with a task and perhaps a fallback; the result; the name; the parameters.
    if(NOT entry MATCHES
       "^TUMBLE_(TASK\\( ?\"([^\"]+)\"(, ?(.*))?\\)|REQUEST) ([^()]+) ([A-Za-z0-9_]+) ?\\(([^()]*)\\)$")
      message(FATAL_ERROR "${header}: this is not a task's id and a declaration: ${entry}")
    endif()
    set(task "${CMAKE_MATCH_2}")
    set(fallback "${CMAKE_MATCH_4}")
    set(result "${CMAKE_MATCH_5}")
    set(name "${CMAKE_MATCH_6}")
    set(parameters "${CMAKE_MATCH_7}")
    if(task)
      if(NOT fallback)
        set(fallback "notAttempted(\"${task}\")")
      endif()
      string(APPEND fallbacks "${result} ${name}(${parameters}) {\n  ${fallback};\n}\n")
    endif()

    tumble_parameter_names(passed "${parameters}")
    if(world AND parameters MATCHES "${world}")
      list(TRANSFORM passed REPLACE "^${CMAKE_MATCH_2}$" "loadedWorld()")
      string(REGEX REPLACE "${world}, ?|(, ?)?${world}" "" parameters "${parameters}")
    endif()
    tumble_parameter_names(names "${parameters}")
    list(JOIN passed ", " passed)
    list(TRANSFORM names REPLACE ".+" ", decltype(\\0)" OUTPUT_VARIABLE types)
    list(TRANSFORM names PREPEND ", " OUTPUT_VARIABLE values)
    string(REPLACE ";" "" call "callHook<${result}${types}>({\"${name}\", \"${values}\"}${values})")
    string(REPLACE "\", \", " "\", \"" call "${call}")
    string(APPEND offers "  service.offerInPlace(\"${name}\", +[](${parameters}) { return ${name}(${passed}); });\n")
    string(APPEND calls "  ${result} ${name}(${parameters}) {\n    return ${call};\n  }\n")
  endforeach()

  set(top "// Made from ${header} by cmake/hooks.cmake.\n// NOLINTBEGIN\n")
  set(bottom "}\n// NOLINTEND\n")
  # A student may hand in a whole build folder, but nothing in CMakeFiles/ is taken for a solution.
  set(fallbacks_file ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/fallbacks.cpp)
  set(offers_file ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/offers.cpp)
  set(content "${top}${includes}${namespace} {\n${fallbacks}${bottom}${own_fallbacks}")
  foreach(file ${fallbacks_file} ${TUMBLE_LIBRARY_FOLDER}/${assignment}-fallbacks.txt)
    file(CONFIGURE OUTPUT ${file} CONTENT "@content@" @ONLY)
  endforeach()

  if(entries)
    string(APPEND includes "#include \"base/${assignment}/scene/scene.hpp\"\n")
  endif()
  if(requests)
    string(APPEND includes "#include \"base/${assignment}/service/requests.hpp\"\n")
  endif()
  file(CONFIGURE OUTPUT ${offers_file} @ONLY CONTENT [=[
@top@@includes@#include "base/link/service.hpp"
void tumble::offerHooks([[maybe_unused]] Service& service) {
  using @namespace@;
@offers@@bottom@]=])
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${assignment}/hook_calls.hpp @ONLY CONTENT [[
@top@#pragma once
@includes@#include "grader/engine/checks/hook_caller.hpp"
@namespace@ {
struct Hooks : HookCaller {
  using HookCaller::HookCaller;
@calls@};
@bottom@]])
  set(fallbacks_file ${fallbacks_file} PARENT_SCOPE)
  set(offers_file ${offers_file} PARENT_SCOPE)
endfunction()
