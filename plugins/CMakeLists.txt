include(${PROJECT_SOURCE_DIR}/plugin-sdk/cmake/TenonFunctions.cmake)

# The plugins need no run path, since libtenon is loaded before them.
set(CMAKE_SKIP_BUILD_RPATH ON)

# `product` is all that is shipped, without the tests. clang-tidy needs only `embedded-rules`.
add_custom_target(product)
add_custom_target(embedded-rules)
add_dependencies(product tenon-command)

# Each folder here is one plugin, which can include only its own headers and the SDK's. It may have
# a CMakeLists.txt that adds to the target plugin-NAME.
file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*.c */*.rules)
list(TRANSFORM sources REPLACE "/.*" "" OUTPUT_VARIABLE names)
list(REMOVE_DUPLICATES names)
foreach(name IN LISTS names)
  set(own_sources ${sources})
  list(FILTER own_sources INCLUDE REGEX "^${name}/")
  tenon_add_plugin(plugin-${name} NAME ${name} DIRECTORY ${PROJECT_BINARY_DIR}/lib/tenon/plugins
                   ${own_sources})
  set_target_properties(plugin-${name} PROPERTIES LINKER_LANGUAGE C)
  add_dependencies(product plugin-${name})
  get_target_property(embedded plugin-${name} SOURCES)
  list(FILTER embedded INCLUDE REGEX "\\.rules\\.h$")
  if(embedded)
    add_custom_target(embed-${name} DEPENDS ${embedded})
    add_dependencies(plugin-${name} embed-${name})
    add_dependencies(embedded-rules embed-${name})
  endif()
  install(TARGETS plugin-${name} LIBRARY DESTINATION lib/tenon/plugins)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}/CMakeLists.txt)
    add_subdirectory(${name})
  endif()
endforeach()
