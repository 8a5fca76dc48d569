# NAME.c becomes the libFuzzer target fuzz-NAME. Without TENON_FUZZ it is only compiled, so that it
# cannot rot unnoticed.
add_custom_target(fuzzers)
get_directory_property(plugins DIRECTORY ${PROJECT_SOURCE_DIR}/plugins BUILDSYSTEM_TARGETS)
list(FILTER plugins INCLUDE REGEX ^plugin-)
add_dependencies(fuzzers ${plugins})

file(GLOB targets CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS targets)
  get_filename_component(name ${source} NAME_WE)
  if(TENON_FUZZ)
    add_executable(fuzz-${name} ${source})
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz-${name} OBJECT ${source})
  endif()
  target_compile_definitions(fuzz-${name} PRIVATE _GNU_SOURCE)
  target_link_libraries(fuzz-${name} PRIVATE tenon)
  add_dependencies(fuzzers fuzz-${name})
endforeach()

# Through the library, a manifest with a listener would have its file loaded.
target_sources(fuzz-manifest PRIVATE ${PROJECT_SOURCE_DIR}/host/registry/manifest.c)
target_include_directories(fuzz-manifest PRIVATE ${PROJECT_SOURCE_DIR}/host)
target_compile_definitions(fuzz-manifest PRIVATE TENON_VERSION="${PROJECT_VERSION}")
target_link_libraries(fuzz-manifest PRIVATE tenon-support)
