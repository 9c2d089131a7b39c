set(STEPS_BENCH_WITHOUT "" CACHE STRING "Peers to leave out of the benchmark, such as CUDA;OpenCV")
include(Cases.cmake)
include(Cuda.cmake)

add_library(bench_frame STATIC
    case.cpp cuda.cpp measure.cpp report.cpp sweep.cpp trial.cpp worker.cpp)
target_include_directories(bench_frame PUBLIC .)
target_link_libraries(bench_frame PUBLIC steps::common)
target_compile_definitions(bench_frame PUBLIC BENCH_WITH_CUDA=$<BOOL:${BENCH_CUDA}>)
if(BENCH_CUDA)
    # The static runtime looks for NVIDIA's driver only when called, so bench starts without one.
    target_link_libraries(bench_frame PUBLIC CUDA::cudart_static)
endif()
if(UNIX)
    target_sources(bench_frame PRIVATE child.cpp)
    target_link_libraries(bench_frame PRIVATE tools_support)
endif()
target_compile_definitions(bench_frame PRIVATE BENCH_WITH_WORKERS=$<BOOL:${UNIX}>
    "BENCH_WITH_PYTORCH=$<NOT:$<IN_LIST:PyTorch,${STEPS_BENCH_WITHOUT}>>"
    BENCH_PYTHON="${STEPS_ROOT}/.runtimes/pytorch/bin/python"
    BENCH_SERVE_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/pytorch/serve.py")

add_executable(bench main.cpp "${CMAKE_CURRENT_BINARY_DIR}/all_cases.cpp")
target_link_libraries(bench PRIVATE bench_frame)

file(GLOB case_lists CONFIGURE_DEPENDS "cases/*/CMakeLists.txt")
foreach(case_list IN LISTS case_lists)
    cmake_path(GET case_list PARENT_PATH case_dir)
    cmake_path(GET case_dir FILENAME name)
    add_subdirectory("${case_dir}")
    target_link_libraries(bench PRIVATE bench_${name})
endforeach()

set(declarations "")
set(calls "")
get_target_property(names bench BENCH_CASES)
foreach(name IN LISTS names)
    string(APPEND declarations "Case ${name}_case();\n")
    string(APPEND calls "${name}_case(), ")
endforeach()
file(CONFIGURE OUTPUT all_cases.cpp @ONLY CONTENT [[
// Generated from the folders in tools/bench/cases.
#include "case.hpp"
namespace bench {
@declarations@
std::vector<Case> all_cases() { return {@calls@}; }
}
]])
