if(CMARK_FOUND)
  set(kit kit)
endif()
tumble_layer(tumble_authoring FOLDERS calibration exports starts updates ${kit}
  USES tumble_classroom $<TARGET_NAME_IF_EXISTS:PkgConfig::CMARK> $<TARGET_NAME_IF_EXISTS:PkgConfig::TINYGLTF>)
target_compile_definitions(tumble_authoring PRIVATE $<$<BOOL:${TINYGLTF_FOUND}>:TUMBLE_HAS_TINYGLTF>)

if(TUMBLE_LINT)
  include_directories(skeleton)
  add_subdirectory(skeleton/base/skeleton)
  add_subdirectory(skeleton/grader/skeleton)
  tumble_solution(reference-skeleton skeleton/reference/skeleton skeleton)
endif()
