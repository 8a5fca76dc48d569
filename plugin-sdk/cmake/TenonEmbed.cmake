# cmake -DINPUT=x.rules -DOUTPUT=x.rules.h -P TenonEmbed.cmake writes the file as the C string x_rules.
get_filename_component(file "${INPUT}" NAME)
string(MAKE_C_IDENTIFIER "${file}" name)
file(READ "${INPUT}" bytes HEX)
string(REPEAT ".." 24 line)
string(REGEX REPLACE "(${line})" "\\1\"\n    \"" bytes "${bytes}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "\\\\x\\1" bytes "${bytes}")
file(WRITE "${OUTPUT}" "// Generated from ${file}.\nstatic const char ${name}[] =\n    \"${bytes}\";\n")
