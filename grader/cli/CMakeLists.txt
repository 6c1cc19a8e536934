tumble_layer(tumble_commands FOLDERS . instructor USES tumble_authoring)
if(NOT CMARK_FOUND)
  set_source_files_properties(instructor/starter_command.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
if(TARGET tumble_desk)
  target_link_libraries(tumble_commands PUBLIC tumble_desk)
else()
  set_source_files_properties(instructor/desk_command.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()

tumble_program(tumble bin SOURCES program/main.cpp USES tumble_commands CLI11::CLI11)
# Parsing a command line needs no speed, and CLI11 is slow to optimise.
target_compile_options(tumble PRIVATE -O0)
