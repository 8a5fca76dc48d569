# docs/testing.md describes the four kinds of test. A file is a test by being in its folder.
pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)
find_program(PYTHON python3 REQUIRED)

# plugins/NAME.c becomes test-plugins/NAME.so.
set(plugin_folder ${PROJECT_BINARY_DIR}/test-plugins)
add_custom_target(test-plugins)
file(GLOB plugin_sources CONFIGURE_DEPENDS plugins/*.c)
foreach(source IN LISTS plugin_sources)
  get_filename_component(name ${source} NAME_WE)
  tenon_add_plugin(test-plugin-${name} NAME ${name} DIRECTORY ${plugin_folder} ${source})
  add_dependencies(test-plugins test-plugin-${name})
endforeach()

set(sanitizer_flags "")
if(TENON_SANITIZE)
  set(sanitizer_flags -fsanitize=${TENON_SANITIZE})
endif()

function(tenon_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT
    "TENON_BUILD=${PROJECT_BINARY_DIR};SANITIZER_FLAGS=${sanitizer_flags};TENON_PLUGIN_PATH=")
endfunction()

add_library(test-harness OBJECT harness/main.c harness/testing.c)
target_include_directories(test-harness PUBLIC harness ${PROJECT_SOURCE_DIR}/host)
target_compile_definitions(test-harness PUBLIC _GNU_SOURCE BUILD_FOLDER="${PROJECT_BINARY_DIR}"
                           SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" TEST_PLUGINS="${plugin_folder}")
target_link_libraries(test-harness PUBLIC tenon PkgConfig::CHECK Threads::Threads m)

file(GLOB suites CONFIGURE_DEPENDS unit/*.c)
foreach(source IN LISTS suites)
  get_filename_component(name ${source} NAME_WE)
  add_executable(unit-${name} ${source})
  set_target_properties(unit-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
                        INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
  target_link_libraries(unit-${name} PRIVATE test-harness tenon-support)
  target_link_options(unit-${name} PRIVATE
                      LINKER:--version-script=${PROJECT_SOURCE_DIR}/host/command.map)
  tenon_add_test(unit/${name} unit-${name})
endforeach()

target_sources(unit-diff PRIVATE ${PROJECT_SOURCE_DIR}/host/cli/diff.c)

file(GLOB areas CONFIGURE_DEPENDS cases/*)
foreach(area IN LISTS areas)
  get_filename_component(name ${area} NAME)
  tenon_add_test(cases/${name} ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/harness/cases.py ${area})
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS scripts/*.sh)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  tenon_add_test(scripts/${name} bash ${script})
endforeach()

add_subdirectory(fuzz)
