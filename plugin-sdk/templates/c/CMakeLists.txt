cmake_minimum_required(VERSION 3.20)
project(@NAME@ LANGUAGES C)

# Tenon is found through PATH, CMAKE_PREFIX_PATH, or else where it was when it wrote this file.
find_package(Tenon REQUIRED PATHS [==[@PREFIX@]==])

tenon_add_plugin(plugin NAME @NAME@ @NAME@.c)
target_compile_options(plugin PRIVATE -Wall -Wextra)

enable_testing()
add_test(NAME example COMMAND "${CMAKE_COMMAND}" -E env "TENON=$<TARGET_FILE:Tenon::command>"
                              sh "${PROJECT_SOURCE_DIR}/test.sh")
