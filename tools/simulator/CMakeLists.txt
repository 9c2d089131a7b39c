# The simulator's native parts: the link to its service, and the simulated GPU's driver.
# README.md explains them. Both build without Node.

include(Service.cmake)

add_library(simulator_link STATIC link/connection.cpp link/service.cpp)
target_link_libraries(simulator_link PUBLIC tools_support)
target_compile_options(simulator_link PRIVATE -Og)

# Apple's OpenCL loads no driver but its own.
set(driver "")
if(NOT APPLE OR OpenCLICDLoader_FOUND)
    add_subdirectory(driver)
    add_dependencies(simulator_link simulator_driver)
    set(driver "$<TARGET_FILE:simulator_driver>")
endif()
set_property(SOURCE link/service.cpp PROPERTY COMPILE_DEFINITIONS
    STEPS_SIMULATOR_DRIVER="${driver}"
    STEPS_CLANG_PACKAGE="${STEPS_ROOT}/node_modules/@yowasp/clang")
