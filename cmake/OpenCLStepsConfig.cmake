# Read by find_package(OpenCLSteps). Defines steps::common and steps_embed_kernels.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/Require.cmake")
steps_require(fmt APT libfmt-dev BREW fmt VCPKG fmt)

include("${CMAKE_CURRENT_LIST_DIR}/OpenCL.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/EmbedKernels.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/OpenCLStepsTargets.cmake")
