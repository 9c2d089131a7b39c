# Finds what the plugin is built from: Oclgrind's headers, and those of the very LLVM that Oclgrind
# uses. Defines the target inspect_oclgrind if all is there.
find_path(STEPS_OCLGRIND_INCLUDE_DIR oclgrind/Plugin.h)
find_library(STEPS_OCLGRIND_LIBRARY oclgrind)
if(NOT STEPS_OCLGRIND_INCLUDE_DIR OR NOT STEPS_OCLGRIND_LIBRARY)
    return()
endif()

# The plugin passes strings and containers to Oclgrind, so both need the same standard library.
if(NOT APPLE)
    include(CheckCXXSymbolExists)
    check_cxx_symbol_exists(__GLIBCXX__ cstddef STEPS_USES_LIBSTDCXX)
    if(NOT STEPS_USES_LIBSTDCXX)
        return()
    endif()
endif()

# The library names its LLVM: libLLVM-14.so.1, libLLVM.so.19.1, or .../llvm@19/lib/libLLVM.dylib.
file(STRINGS "${STEPS_OCLGRIND_LIBRARY}" llvm_name REGEX "libLLVM[-.]" LIMIT_COUNT 1)
if(llvm_name MATCHES "^(/.*)/lib/libLLVM")
    find_program(STEPS_LLVM_CONFIG llvm-config PATHS "${CMAKE_MATCH_1}/bin" NO_DEFAULT_PATH)
elseif(llvm_name MATCHES "libLLVM[-.so]+([0-9]+)")
    set(inspect_llvm_version "${CMAKE_MATCH_1}")
    find_program(STEPS_LLVM_CONFIG "llvm-config-${inspect_llvm_version}")
endif()
if(NOT STEPS_LLVM_CONFIG)
    return()
endif()

execute_process(COMMAND "${STEPS_LLVM_CONFIG}" --includedir
    OUTPUT_VARIABLE llvm_include_dir OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND "${STEPS_LLVM_CONFIG}" --link-shared --libfiles
    OUTPUT_VARIABLE llvm_library OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(EXISTS "${llvm_include_dir}/llvm/Passes/PassPlugin.h" AND EXISTS "${llvm_library}")
    add_library(inspect_oclgrind INTERFACE)
    target_include_directories(inspect_oclgrind SYSTEM INTERFACE
        "${STEPS_OCLGRIND_INCLUDE_DIR}" "${llvm_include_dir}")
    target_link_libraries(inspect_oclgrind INTERFACE "${STEPS_OCLGRIND_LIBRARY}" "${llvm_library}")
endif()
