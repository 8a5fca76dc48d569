# Types and attributes are one struct under several names, hence no strict aliasing.
add_compile_options(-fno-strict-aliasing -fno-semantic-interposition -ftls-model=initial-exec)
add_compile_definitions(_GNU_SOURCE TENON_VERSION="${PROJECT_VERSION}")
include_directories(. ${XXHASH_INCLUDE_DIRS})

file(GLOB library_sources CONFIGURE_DEPENDS
     support/*.c ir/*.c text/*.c registry/*.c rewrite/*.c pipeline/*.c)
add_library(tenon SHARED ${library_sources})
set_target_properties(tenon PROPERTIES SOVERSION 1)
target_include_directories(tenon PUBLIC ${PROJECT_SOURCE_DIR}/plugin-sdk/include)
target_link_libraries(tenon PRIVATE PkgConfig::GMP PkgConfig::MPFR PkgConfig::INIH Threads::Threads
                                    ${CMAKE_DL_LIBS})
target_link_options(tenon PRIVATE LINKER:-Bsymbolic-functions)
target_link_options(tenon PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/libtenon.map)
set_target_properties(tenon PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/libtenon.map)
