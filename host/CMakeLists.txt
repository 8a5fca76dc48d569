# Types and attributes are one struct under several names, hence no strict aliasing.
add_compile_options(-fno-strict-aliasing -fno-semantic-interposition -ftls-model=initial-exec)
add_compile_definitions(_GNU_SOURCE TENON_VERSION="${PROJECT_VERSION}")
include_directories(. ${XXHASH_INCLUDE_DIRS} ${PROJECT_SOURCE_DIR}/plugin-sdk/include)

# The library exports only tn_* and tenon_*, so the command has its own copy of these helpers.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
list(FILTER support_sources EXCLUDE REGEX /fatal.c$) # there is one handler for the process
add_library(tenon-support OBJECT ${support_sources})

file(GLOB library_sources CONFIGURE_DEPENDS
     support/fatal.c ir/*.c text/*.c registry/*.c rewrite/*.c pipeline/*.c)
add_library(tenon SHARED ${library_sources})
add_library(Tenon::tenon ALIAS tenon)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/libtenon.map)
set_target_properties(tenon PROPERTIES SOVERSION 1 LINK_DEPENDS ${exports})
target_include_directories(tenon PUBLIC ${PROJECT_SOURCE_DIR}/plugin-sdk/include)
target_link_libraries(tenon PRIVATE tenon-support PkgConfig::GMP PkgConfig::MPFR PkgConfig::INIH
                                    Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(tenon PRIVATE LINKER:-Bsymbolic-functions LINKER:--version-script=${exports})

pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(tenon-command ${command_sources})
# CMake would pad a run path of its own with empty entries, which stand for the current folder.
set_target_properties(tenon-command PROPERTIES OUTPUT_NAME tenon INSTALL_RPATH $ORIGIN/../lib
                      BUILD_WITH_INSTALL_RPATH ON)
target_link_libraries(tenon-command PRIVATE tenon tenon-support PkgConfig::CJSON Threads::Threads)
# The copy of the helpers must not stand in for the library's tn_* functions in plugins.
target_link_options(tenon-command PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/command.map)

if(TENON_SANITIZE)
  target_compile_definitions(tenon-command PRIVATE TENON_SANITIZED)
endif()

# The command finds the stock pipelines beside the bundled plugins.
configure_file(${PROJECT_SOURCE_DIR}/config/tenon.ini ${PROJECT_BINARY_DIR}/lib/tenon/tenon.ini COPYONLY)
install(FILES ${PROJECT_SOURCE_DIR}/config/tenon.ini DESTINATION lib/tenon)

# The command looks at the name that it was called by.
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK tenon ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/tenon-opt SYMBOLIC)

install(TARGETS tenon tenon-command RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/tenon-opt DESTINATION bin)
