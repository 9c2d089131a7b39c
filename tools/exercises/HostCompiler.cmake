# Writes the command that compiles a host answer to ${host_command_file}, one word to a line, and
# precompiles the headers that answers use, which would otherwise take seconds at every check.
separate_arguments(user_flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
string(REPLACE "," "$<COMMA>" user_flags "${user_flags}") # They pass through $<JOIN:list,glue>.
set(include_dirs "$<TARGET_PROPERTY:exercises_shared,INCLUDE_DIRECTORIES>")
set(host_compiler "${CMAKE_CXX_COMPILER}" ${user_flags} -std=c++20 -O0 -fPIC -pthread
    -Werror=return-type -D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST
    -DCL_TARGET_OPENCL_VERSION=${STEPS_OPENCL_VERSION}
    "-I$<JOIN:${include_dirs},$<SEMICOLON>-I>")
if(APPLE AND CMAKE_OSX_SYSROOT) # Called by its full path, Xcode's compiler finds no system header.
    list(APPEND host_compiler -isysroot "${CMAKE_OSX_SYSROOT}")
endif()

set(prelude "${CMAKE_CURRENT_BINARY_DIR}/prelude.hpp")
configure_file(runner/prelude.hpp "${prelude}" COPYONLY)
file(GLOB common_headers "${STEPS_ROOT}/common/include/steps/*.hpp")
add_custom_command(OUTPUT "${prelude}.gch"
    COMMAND "${host_compiler}" -x c++-header "${prelude}" -o "${prelude}.gch"
    DEPENDS "${prelude}" "${CMAKE_CXX_COMPILER}" ${common_headers}
    COMMENT "Precompiling the headers of host exercises"
    COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(exercises_prelude DEPENDS "${prelude}.gch")

set(host_command ${host_compiler} -include "${prelude}" -shared)
if(APPLE)
    list(APPEND host_command -undefined dynamic_lookup)
endif()
set(host_command_file "${CMAKE_CURRENT_BINARY_DIR}/host_command.txt")
file(GENERATE OUTPUT "${host_command_file}" CONTENT "$<JOIN:${host_command},\n>\n")
