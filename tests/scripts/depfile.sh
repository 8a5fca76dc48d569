#!/usr/bin/env bash
# --depfile, and the CMake function that uses it.
source "$(dirname "$0")/../harness/script.sh"

mkdir -p 'project/my plugins'
cd project
cp "$SOURCE/plugin-sdk/examples/c-pass/count_ops.c" "$SOURCE/plugin-sdk/templates/pass/example.mlir" .
cp "$SOURCE/plugin-sdk/templates/rules/NAME.rules" 'my plugins/shift.rules'
cp "$PLUGINS/mark0000.so" 'my plugins/unused.so'
printf '[plugins]\npath = my plugins\n[project]\ninclude = more.ini\n' >tenon.ini
printf '[pipeline.default]\npasses = shift\n' >more.ini

# shellcheck disable=SC2016
expect 0 tenon run example.mlir -o 'a $#.mlir' --depfile=plain.d
# shellcheck disable=SC2016
has plain.d 'a\ $$\#.mlir:'
for used in example.mlir tenon.ini more.ini 'my\ plugins/shift.rules' arith.so; do
  has plain.d "/$used"
done
lacks plain.d unused.so
expect 0 tenon-opt example.mlir --cse -o opt.mlir --depfile=opt.d
has opt.d transforms.so
lacks opt.d tenon.ini

printf '[pipeline.default]\npasses = shift, count-ops\n' >more.ini
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(example C)
find_package(Tenon REQUIRED)
tenon_add_plugin(counter count_ops.c)
tenon_run_pipeline(INPUT example.mlir OUTPUT result.mlir PLUGINS counter)
add_custom_target(result ALL DEPENDS result.mlir)
END
expect 0 cmake -B build -G Ninja
expect 0 cmake --build build
has build/result.mlir op_count
lacks build/result.mlir "$PWD"

touch 'my plugins/unused.so'
expect 0 cmake --build build
lacks out "Running the pipeline"
sed -i s/arith.shli/arith.shrui/ 'my plugins/shift.rules'
expect 0 cmake --build build
has build/result.mlir arith.shrui
printf '[pass.count-ops]\nattribute = size\n' >>more.ini
expect 0 cmake --build build
has build/result.mlir "size = "
