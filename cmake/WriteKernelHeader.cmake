# Run at build time by steps_embed_kernels: writes FILES, found under BASE_DIR, into HEADER.
set(text "// Generated from kernel files: edit those, not this.\n#pragma once\n\n")
string(APPEND text "#include <steps/kernel_file.hpp>\n\nnamespace kernels {\n")

string(REPEAT "." 96 one_line)
foreach(file IN LISTS FILES)
    get_filename_component(stem "${file}" NAME_WE)
    string(REGEX REPLACE "^[0-9]+_" "" stem "${stem}")
    string(MAKE_C_IDENTIFIER "${stem}" name)

    # Every byte becomes an escape, so nothing in a kernel can end the string early. The size is
    # given, since SPIR-V holds zeros.
    file(READ "${BASE_DIR}/${file}" bytes HEX)
    file(SIZE "${BASE_DIR}/${file}" size)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(REGEX REPLACE "(${one_line})" "\\1\"\n    \"" bytes "${bytes}")
    string(APPEND text "\nconstexpr steps::KernelFile ${name}{\n")
    string(APPEND text "    \"${file}\",\n    {\"${bytes}\", ${size}}};\n")
endforeach()

# --kernel-dir tells a folder that lacks some files from one that has none by this list.
list(JOIN FILES "\",\n    \"" paths)
string(APPEND text "\n}  // namespace kernels\n\n[[maybe_unused]] static const bool steps_listed =")
file(WRITE "${HEADER}" "${text} steps::detail::list_embedded({\n    \"${paths}\"});\n")
