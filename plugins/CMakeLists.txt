# Builds the sources into FOLDER/NAME.so. The SDK's headers are all that a plugin can include.
function(tenon_build_plugin name folder)
  add_library(plugin-${name} MODULE ${ARGN})
  set_target_properties(plugin-${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                                                  LIBRARY_OUTPUT_DIRECTORY ${folder})
  target_link_libraries(plugin-${name} PRIVATE tenon)
endfunction()

# Each folder here is one plugin. It may have a CMakeLists.txt that adds to the target plugin-NAME.
file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*.c)
list(TRANSFORM sources REPLACE "/.*" "" OUTPUT_VARIABLE names)
list(REMOVE_DUPLICATES names)
foreach(name IN LISTS names)
  set(own_sources ${sources})
  list(FILTER own_sources INCLUDE REGEX "^${name}/")
  tenon_build_plugin(${name} ${PROJECT_BINARY_DIR}/lib/tenon/plugins ${own_sources})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}/CMakeLists.txt)
    add_subdirectory(${name})
  endif()
endforeach()
