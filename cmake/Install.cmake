# What `cmake --install` and CPack give, beside the chapter programs: steps::common as the package
# OpenCLSteps, with steps_embed_kernels.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/OpenCLSteps")
set(data_dir "${CMAKE_INSTALL_DATADIR}/opencl-steps")

install(TARGETS steps_common EXPORT OpenCLStepsTargets
    INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY common/include/steps TYPE INCLUDE)
install(EXPORT OpenCLStepsTargets NAMESPACE steps:: DESTINATION "${package_dir}")

write_basic_package_version_file(OpenCLStepsConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES
    "${PROJECT_BINARY_DIR}/OpenCLStepsConfigVersion.cmake"
    cmake/OpenCLStepsConfig.cmake
    cmake/EmbedKernels.cmake
    cmake/OpenCL.cmake
    cmake/Require.cmake
    cmake/WriteKernelHeader.cmake
    DESTINATION "${package_dir}")

install(DIRECTORY kernels docs/starter DESTINATION "${data_dir}")
install(FILES LICENSE DESTINATION "${data_dir}")

set(CPACK_PACKAGE_NAME opencl-steps)
set(CPACK_VERBATIM_VARIABLES ON)
if(WIN32)
    set(CPACK_GENERATOR ZIP)
else()
    set(CPACK_GENERATOR TGZ)
endif()
include(CPack)
