# Two programs: the checker, which the learner calls, and the runner, which the checker starts to
# try an answer. An answer can crash or hang only the runner.

# Both spend their time waiting for drivers, so a quick build is worth more than quick code.
add_compile_options(-Og)

add_library(exercises_shared STATIC shared/outcome.cpp)
target_include_directories(exercises_shared PUBLIC .)
target_link_libraries(exercises_shared PUBLIC simulator_link)

include(Checks.cmake)
include(HostCompiler.cmake)

# Host answers are loaded into the runner, and call all of common through its exported symbols.
add_executable(exercises_runner
    runner/command_order.cpp
    runner/export.cpp
    runner/guarded_buffer.cpp
    runner/halves.cpp
    runner/host_memory.cpp
    runner/host_trials.cpp
    runner/intercept.cpp
    runner/kernel_trials.cpp
    runner/main.cpp
    runner/parameters.cpp
    runner/plan.cpp
    runner/pretend.cpp
    runner/session.cpp
    runner/shared_kernels.cpp
    runner/shared_memory.cpp
    runner/spy.cpp
    runner/trap.cpp
    runner/trials.cpp
    runner/watchdog.cpp
    "${all_checks}"
    $<TARGET_OBJECTS:steps_common>)
target_link_libraries(exercises_runner PRIVATE exercises_shared)
set_target_properties(exercises_runner PROPERTIES
    ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

find_package(CLI11 REQUIRED)
add_executable(exercises
    checker/catalog.cpp
    checker/commands.cpp
    checker/compile.cpp
    checker/inspection.cpp
    checker/judge.cpp
    checker/main.cpp
    checker/pass.cpp
    checker/project.cpp
    checker/workspace.cpp)
target_link_libraries(exercises PRIVATE exercises_shared CLI11::CLI11)
set(paths
    STEPS_SOURCE_DIR="${STEPS_ROOT}"
    STEPS_PROGRAM_DIR="$<TARGET_FILE_DIR:exercises>"
    STEPS_RUNNER="$<TARGET_FILE:exercises_runner>"
    STEPS_HOST_COMMAND_FILE="${host_command_file}")
target_compile_definitions(exercises PRIVATE ${paths})
steps_add_service(exercises service.ts)
add_dependencies(exercises exercises_runner exercises_prelude)
if(TARGET inspect_viewer)
    add_dependencies(exercises inspect_viewer)
endif()

# Most of a compile is the OpenCL header, so each target's files are compiled as one.
set_target_properties(exercises_shared exercises_runner exercises PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_property(SOURCE "${all_checks}" PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

# Never linked. It gives editors and clang-tidy a compile command for each single file.
file(GLOB single_files CONFIGURE_DEPENDS */*.cpp
    "${STEPS_ROOT}/chapters/*/exercises/*/solution.cpp")
add_library(exercises_single_files OBJECT EXCLUDE_FROM_ALL ${single_files} ${checks})
target_link_libraries(exercises_single_files PRIVATE exercises_shared CLI11::CLI11)
target_compile_definitions(exercises_single_files PRIVATE ${paths} STEPS_SERVICE="")
