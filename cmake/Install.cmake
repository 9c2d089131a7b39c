# What `cmake --install` and CPack give, beside the chapter programs: the package OpenCLSteps, with
# steps::common, steps_embed_kernels and the components.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/OpenCLSteps")
set(data_dir "${CMAKE_INSTALL_DATADIR}/opencl-steps")

install(TARGETS steps_common EXPORT OpenCLStepsTargets
    INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY common/include/steps TYPE INCLUDE)
foreach(chapter IN LISTS steps_component_chapters)
    steps_short_name(${chapter} name)
    install(TARGETS steps_${name} EXPORT OpenCLStepsTargets)
    install(DIRECTORY chapters/${chapter}/include/steps TYPE INCLUDE)
endforeach()
install(EXPORT OpenCLStepsTargets NAMESPACE steps:: DESTINATION "${package_dir}")

# In a file of its own, so that a project without pictures needs neither libpng nor libjpeg.
install(TARGETS steps_image EXPORT OpenCLStepsImage)
install(DIRECTORY common/image/include/steps TYPE INCLUDE)
install(EXPORT OpenCLStepsImage NAMESPACE steps:: DESTINATION "${package_dir}")

write_basic_package_version_file(OpenCLStepsConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES
    "${PROJECT_BINARY_DIR}/OpenCLStepsConfigVersion.cmake"
    cmake/OpenCLStepsConfig.cmake
    cmake/EmbedKernels.cmake
    cmake/OpenCL.cmake
    cmake/Require.cmake
    cmake/WriteKernelHeader.cmake
    DESTINATION "${package_dir}")

install(DIRECTORY kernels docs/starter docs/components DESTINATION "${data_dir}")
install(FILES LICENSE DESTINATION "${data_dir}")

set(CPACK_PACKAGE_NAME opencl-steps)
set(CPACK_VERBATIM_VARIABLES ON)
if(WIN32)
    set(CPACK_GENERATOR ZIP)
else()
    set(CPACK_GENERATOR TGZ)
endif()
include(CPack)
