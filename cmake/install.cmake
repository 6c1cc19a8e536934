# `cmake --install` and `cpack`. The program finds lib/tumble and share/tumble from its own path; see
# grader/system/installation.cpp.

install(TARGETS tumble RUNTIME DESTINATION bin)
install(DIRECTORY ${TUMBLE_LIBRARY_FOLDER}/ DESTINATION lib/tumble USE_SOURCE_PERMISSIONS
        PATTERN cache EXCLUDE)

# The source is the program's data: solutions compile against it, and kits and bundles are cut from it.
install(DIRECTORY base cmake docs grader reference scripts student videos
        DESTINATION share/tumble USE_SOURCE_PERMISSIONS
        PATTERN gallery EXCLUDE PATTERN secret-seed EXCLUDE PATTERN "*~" EXCLUDE)
install(FILES CMakeLists.txt .clang-format .gitignore DESTINATION share/tumble)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME tumble)
set(CPACK_PACKAGE_CONTACT "The Tumble project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "framework and autograder for physics simulation assignments")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Writes the students' kit, grades their submissions and renders their videos.
It holds the model answers and the hidden checks, so it is for instructors.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)

# dpkg-shlibdeps finds the libraries that are linked. These are run, loaded or read later.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang, g++, binutils, libeigen3-dev, libjs-katex, libkainjow-mustache-dev")
string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libjs-pdf, libjs-highlight.js")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "lld, libclang-rt-dev, cmake, ninja-build, libfmt-dev, libgmock-dev, similarity-tester")
if(TUMBLE_GRAPHICS)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS
         ", ffmpeg, libegl1, libegl-mesa0, libgl1, libgl1-mesa-dri, fonts-dejavu-core")
endif()
include(CPack)
