# The tests spend little time in these layers, and optimising them takes long.
foreach(layer api cache distributed engine problem)
  file(GLOB_RECURSE sources ${PROJECT_SOURCE_DIR}/library/src/${layer}/*.cpp)
  list(APPEND cold_sources ${sources})
endforeach()
cmake_language(DEFER CALL set_source_files_properties ${cold_sources} DIRECTORY library PROPERTIES COMPILE_OPTIONS -O0)
