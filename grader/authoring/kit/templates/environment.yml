# All that this kit needs, on Linux, WSL2 and macOS, with no root. docs/first-steps.md says how to use it.
name: tumble
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx
  - compiler-rt
  - lld
  - llvm-tools
  - cmake
  - ninja
  - pkg-config
  - cli11
  - eigen
  - fmt
  - gtest
  - libarchive
  - libiconv
  - libmd
  - lua>=5.4
  - nlohmann_json
  - qhull
  - tomlplusplus
  # Only the window and the videos need the rest.
  - epoxy
  - ffmpeg=*=gpl*
  - fontconfig
  - fonts-conda-forge
  - freetype
  - glfw
  - glm
  - imgui
  - mesalib
