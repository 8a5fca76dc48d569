# The files that are shipped beside the binaries, and the packages.
#
# The build folder has the layout of an installation, so it serves as an SDK too. The folders' names
# are fixed, as the library finds its plugins, and the command its data, by relative paths.

# Installs a file or a folder of the source tree as `destination`, and links to it there.
function(ship source destination)
  get_filename_component(folder ${destination} DIRECTORY)
  get_filename_component(name ${destination} NAME)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${source} ${PROJECT_BINARY_DIR}/${destination} SYMBOLIC)
  if(IS_DIRECTORY ${PROJECT_SOURCE_DIR}/${source})
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/${source}/ DESTINATION ${destination}
            USE_SOURCE_PERMISSIONS)
  else()
    install(FILES ${PROJECT_SOURCE_DIR}/${source} DESTINATION ${folder} RENAME ${name})
  endif()
endfunction()

ship(plugin-sdk/include/tenon include/tenon)
ship(plugin-sdk/templates share/tenon/templates)
ship(plugin-sdk/examples share/tenon/examples)
ship(README.md share/doc/tenon/README.md)
ship(docs share/doc/tenon/docs)
# What the manual links to.
ship(config share/doc/tenon/config)
foreach(plugin calc cells reshape restrict-alias toy)
  ship(tests/plugins/${plugin}.c share/doc/tenon/tests/plugins/${plugin}.c)
endforeach()
ship(packaging/tenon.1 share/man/man1/tenon.1)
ship(packaging/tenon-opt.1 share/man/man1/tenon-opt.1)
ship(packaging/tenon.bash share/bash-completion/completions/tenon)
ship(packaging/tenon.bash share/bash-completion/completions/tenon-opt)

foreach(file TenonConfig.cmake TenonFunctions.cmake TenonEmbed.cmake plugin.map)
  ship(plugin-sdk/cmake/${file} lib/cmake/Tenon/${file})
endforeach()

include(CMakePackageConfigHelpers)
set(version_file ${PROJECT_BINARY_DIR}/lib/cmake/Tenon/TenonConfigVersion.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY AnyNewerVersion)
install(FILES ${version_file} DESTINATION lib/cmake/Tenon)

set(pkg_config_file ${PROJECT_BINARY_DIR}/lib/pkgconfig/tenon.pc)
configure_file(${PROJECT_SOURCE_DIR}/plugin-sdk/tenon.pc.in ${pkg_config_file} @ONLY)
install(FILES ${pkg_config_file} DESTINATION lib/pkgconfig)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME tenon)
set(CPACK_PACKAGE_CONTACT "The Tenon developers")
set(CPACK_PACKAGE_DESCRIPTION
    "Runs passes over MLIR text. Passes and dialects are plugins with a stable C ABI.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, gcc, libc6-dev, make, pkgconf")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${PROJECT_BINARY_DIR}/lib)
include(CPack)
