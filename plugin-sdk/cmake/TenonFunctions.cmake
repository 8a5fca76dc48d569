# The functions of the Tenon package. Tenon builds its own plugins with them too.

# tenon_add_plugin(TARGET [NAME name] [DIRECTORY folder] SOURCES...)
#
# Builds folder/name.so; by default that is plugins/TARGET.so in the top build folder. A source
# x.rules is embedded: "x.rules.h" then defines its text as the C string x_rules.
function(tenon_add_plugin target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;DIRECTORY" "")
  if(NOT arg_NAME)
    set(arg_NAME ${target})
  endif()
  if(NOT arg_DIRECTORY)
    set(arg_DIRECTORY "${CMAKE_BINARY_DIR}/plugins")
  endif()
  add_library(${target} MODULE ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${target} PRIVATE Tenon::tenon)

  # With one exported symbol, nothing in the plugin is overridden by a namesake in the host, and C++
  # can be unloaded.
  set(exports "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map")
  target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}")
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-gnu-unique>)
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${arg_NAME} LIBRARY_OUTPUT_DIRECTORY "${arg_DIRECTORY}"
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)

  set(generated "${CMAKE_CURRENT_BINARY_DIR}/${target}.embedded")
  set(embed "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/TenonEmbed.cmake")
  list(FILTER arg_UNPARSED_ARGUMENTS INCLUDE REGEX "\\.rules$")
  foreach(rules IN LISTS arg_UNPARSED_ARGUMENTS)
    get_filename_component(rules "${rules}" ABSOLUTE)
    get_filename_component(file "${rules}" NAME)
    add_custom_command(
      OUTPUT "${generated}/${file}.h"
      COMMAND "${CMAKE_COMMAND}" "-DINPUT=${rules}" "-DOUTPUT=${generated}/${file}.h" -P "${embed}"
      DEPENDS "${rules}" "${embed}" VERBATIM)
    target_sources(${target} PRIVATE "${generated}/${file}.h")
    target_include_directories(${target} PRIVATE "${generated}")
  endforeach()
endfunction()

# tenon_run_pipeline(INPUT file OUTPUT file [PIPELINE name] [CONFIG file] [PLUGINS targets...])
#
# Adds a build step that makes OUTPUT with a pipeline of CONFIG, by default the tenon.ini of the
# current source folder. The step runs again when the input, an INI file, or a plugin or rule file
# that it used changes. PLUGINS are built first, and loaded.
function(tenon_run_pipeline)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "INPUT;OUTPUT;PIPELINE;CONFIG" "PLUGINS")
  if(NOT arg_INPUT OR NOT arg_OUTPUT OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "tenon_run_pipeline takes INPUT file OUTPUT file [PIPELINE name] "
                        "[CONFIG file] [PLUGINS targets...]")
  endif()
  if(NOT arg_PIPELINE)
    set(arg_PIPELINE default)
  endif()
  if(NOT arg_CONFIG AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/tenon.ini")
    set(arg_CONFIG tenon.ini)
  endif()
  get_filename_component(input "${arg_INPUT}" ABSOLUTE)
  get_filename_component(output "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(folder "${output}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}")

  set(flags)
  if(arg_CONFIG)
    list(APPEND flags "--config=${arg_CONFIG}")
  endif()
  foreach(plugin IN LISTS arg_PLUGINS)
    list(APPEND flags "--load-pass-plugin=$<TARGET_FILE:${plugin}>")
  endforeach()
  # The input's name ends up in locations, so it is kept relative for the sake of remote caches.
  file(RELATIVE_PATH relative_input "${CMAKE_CURRENT_SOURCE_DIR}" "${input}")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND Tenon::command run -p "${arg_PIPELINE}" ${flags} "--depfile=${output}.d"
            -o "${output}" "${relative_input}"
    DEPENDS "${input}" Tenon::command ${arg_PLUGINS}
    DEPFILE "${output}.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Running the pipeline ${arg_PIPELINE} on ${relative_input}" VERBATIM)
endfunction()
