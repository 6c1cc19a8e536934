find_package(glfw3 3.3 REQUIRED)
find_package(glm REQUIRED)
pkg_check_modules(TUMBLE_DRAWING REQUIRED IMPORTED_TARGET epoxy freetype2 fontconfig imgui)

# epoxy loads EGL while the program runs, so nothing links to it.
pkg_get_variable(EPOXY_HAS_EGL epoxy epoxy_has_egl)
option(TUMBLE_EGL "Record videos through EGL, which needs no display" ${EPOXY_HAS_EGL})

# The shaders are compiled into the library as strings, so it needs no files beside it.
set(SHADER_ENTRIES "")
foreach(name backdrop box facet flat_face overlay plain_path plane_shadow prelude shadow_map solid
             sphere stroke surface_shadow triangle)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/${name}.glsl)
  file(READ shaders/${name}.glsl text)
  string(APPEND SHADER_ENTRIES "\n{\"${name}\", R\"glsl(${text})glsl\"},")
endforeach()
configure_file(shader_source.cpp.in shader_source.cpp @ONLY)

tumble_library(tumble_graphics
  SOURCES annotations.cpp backdrop.cpp canvas.cpp draw_list.cpp edges.cpp encoder.cpp exposure.cpp
          facets.cpp font.cpp offscreen_context.cpp orbit_camera.cpp overlay.cpp pen.cpp playback.cpp
          program.cpp renderer.cpp shadow_map.cpp solids.cpp still_boxes.cpp tween.cpp utf8.cpp
          video.cpp view.cpp window.cpp yuv_frame.cpp ${CMAKE_CURRENT_BINARY_DIR}/shader_source.cpp
          viewer.cpp debugger/gui.cpp debugger/panels.cpp debugger/picking.cpp debugger/replay.cpp
          debugger/timeline.cpp
  USES PkgConfig::TUMBLE_DRAWING glfw glm::glm fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(tumble_graphics PRIVATE $<$<BOOL:${TUMBLE_EGL}>:TUMBLE_HAS_EGL>)
# The loops over pixels and figures lean on inlining.
target_compile_options(tumble_graphics PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O2>)

if(BUILD_TESTING)
  add_executable(graphics_bench graphics_bench.cpp plain_path_bench.cpp)
  target_link_libraries(graphics_bench PRIVATE tumble_graphics)
  set_target_properties(graphics_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  tumble_configure(graphics_bench)
endif()

tumble_test(graphics_test
  SOURCES orbit_camera_test.cpp playback_test.cpp renderer_test.cpp tween_test.cpp video_test.cpp
          debugger/picking_test.cpp debugger/timeline_test.cpp
  USES tumble_graphics)
