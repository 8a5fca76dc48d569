# The Tenon package: the library Tenon::tenon, the program Tenon::command, and the functions of
# TenonFunctions.cmake. All paths follow from this file's, so the tree may be moved.
if(NOT TARGET Tenon::tenon)
  get_filename_component(_tenon_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
  get_filename_component(_tenon_prefix "${_tenon_prefix}/../../.." ABSOLUTE)
  add_library(Tenon::tenon SHARED IMPORTED)
  set_target_properties(Tenon::tenon PROPERTIES
    IMPORTED_LOCATION "${_tenon_prefix}/lib/libtenon.so.1"
    IMPORTED_SONAME libtenon.so.1
    INTERFACE_INCLUDE_DIRECTORIES "${_tenon_prefix}/include")
  add_executable(Tenon::command IMPORTED)
  set_target_properties(Tenon::command PROPERTIES IMPORTED_LOCATION "${_tenon_prefix}/bin/tenon")
  unset(_tenon_prefix)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/TenonFunctions.cmake")
