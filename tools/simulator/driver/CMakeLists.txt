# The simulated GPU: an OpenCL driver that hands each build and launch to the simulator's service.
# Any program may load it, so it needs only the C++ library, and shows only what a loader asks for.
add_library(simulator_driver MODULE
    box.cpp commands.cpp context.cpp device.cpp event.cpp image.cpp kernel.cpp lacking.cpp
    launch.cpp memory.cpp object.cpp platform.cpp program.cpp queue.cpp races.cpp ranges.cpp
    sampler.cpp service.cpp transfer.cpp ../link/connection.cpp)
set_target_properties(simulator_driver PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(simulator_driver PRIVATE ../..)
target_include_directories(simulator_driver SYSTEM PRIVATE "${STEPS_OPENCL_HPP_DIR}"
    "$<TARGET_PROPERTY:steps::opencl,INTERFACE_INCLUDE_DIRECTORIES>")
target_compile_options(simulator_driver PRIVATE -Og -fno-sanitize=all)
target_link_options(simulator_driver PRIVATE -fno-sanitize=all)

find_package(Threads REQUIRED)
target_link_libraries(simulator_driver PRIVATE Threads::Threads)
