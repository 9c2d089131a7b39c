bench_add_case(NAMES write16 write8 prompt16 prompt8
    SOURCES language_model.cpp judge.cpp peers.cpp LINKS steps::language_model)

# Makes a worker for the llama.cpp in .runtimes/<folder>. The other arguments go to the search. The
# case sees the worker's path, or empty text, as BENCH_<NAME>.
function(add_llama_worker name folder)
    set(prefix "${STEPS_ROOT}/.runtimes/${folder}")
    set(search NO_CACHE HINTS "${prefix}" PATH_SUFFIXES include lib lib64 ${ARGN})
    find_path(headers llama.h ${search})
    find_library(llama llama ${search})
    find_library(ggml ggml ${search})
    find_library(ggml_base ggml-base ${search})
    string(TOUPPER "BENCH_${name}" macro)
    if(NOT (UNIX AND headers AND llama AND ggml AND ggml_base) OR "llama.cpp" IN_LIST STEPS_BENCH_WITHOUT)
        message(STATUS "Benchmark peer of language_model: ${folder} is absent")
        target_compile_definitions(bench_language_model PRIVATE ${macro}="")
        return()
    endif()
    message(STATUS "Benchmark peer of language_model: ${folder}")
    set(worker bench_${name})
    add_executable(${worker} llama/main.cpp llama/session.cpp llama/gguf_file.cpp)
    file(GLOB newer_runtime "${prefix}/lib/libstdc++.so.6")
    target_link_libraries(${worker} PRIVATE bench_frame steps::language_model
        "${llama}" "${ggml}" "${ggml_base}" ${newer_runtime})
    target_include_directories(${worker} SYSTEM PRIVATE "${headers}")
    target_compile_definitions(${worker} PRIVATE BENCH_WITH_LLAMA=1)
    set_target_properties(${worker} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    target_compile_definitions(bench_language_model PRIVATE ${macro}="$<TARGET_FILE:${worker}>")
    add_dependencies(bench ${worker})
endfunction()

add_llama_worker(llama llama)
add_llama_worker(llama_native llama-native NO_DEFAULT_PATH)
