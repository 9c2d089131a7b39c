# Compiling kernels to SPIR-V at build time, with Clang and llvm-spirv. Both are optional.
# Sets steps_spirv_tools to true if it finds a pair that works.
option(STEPS_SPIRV "Compile chapter 17's kernels to SPIR-V, if Clang and llvm-spirv are found" ON)

# llvm-spirv reads only the output of its own release of Clang, and distributions add that number to
# both names. A trial decides, so that a pair that does not work cannot stop the build.
function(steps_find_spirv_tools)
    set(trial "${CMAKE_CURRENT_BINARY_DIR}/spirv_trial")
    file(WRITE "${trial}.clcpp" "__kernel void trial(__global int* p) { p[get_global_id(0)] = 1; }")
    foreach(release -22 -21 -20 -19 -18 -17 -16 -15 -14 "")
        unset(clang)
        unset(translator)
        find_program(clang clang${release} NO_CACHE)
        find_program(translator llvm-spirv${release} NO_CACHE)
        if(NOT clang OR NOT translator)
            continue()
        endif()
        set(compile "${clang}" --target=spir64 -O2 -c -emit-llvm)
        if(release MATCHES "15|16") # Their translators still need pointers with types.
            list(APPEND compile -Xclang -no-opaque-pointers)
        endif()
        set(translate "${translator}" --spirv-max-version=1.0)
        execute_process(COMMAND ${compile} "${trial}.clcpp" -o -
            COMMAND ${translate} - -o "${trial}.spv" RESULTS_VARIABLE results ERROR_QUIET)
        if(results STREQUAL "0;0")
            message(STATUS "SPIR-V tools: ${clang} and ${translator}")
            set(steps_spirv_tools TRUE PARENT_SCOPE)
            set(steps_spirv_compile ${compile} PARENT_SCOPE)
            set(steps_spirv_translate ${translate} PARENT_SCOPE)
            return()
        endif()
    endforeach()
    message(STATUS "SPIR-V tools: none, so chapter 17 has no SPIR-V of its own")
endfunction()

# steps_compile_spirv(<module> <source> <language>) makes <module> in the current build folder.
function(steps_compile_spirv module source language)
    add_custom_command(OUTPUT ${module}
        COMMAND ${steps_spirv_compile} -cl-std=${language} "${source}" -o ${module}.bc
        COMMAND ${steps_spirv_translate} ${module}.bc -o ${module}
        DEPENDS "${source}"
        BYPRODUCTS ${module}.bc
        VERBATIM)
endfunction()

if(STEPS_SPIRV)
    steps_find_spirv_tools()
endif()
