# The inspector: a plugin that counts inside Oclgrind, a library that reads and explains the counts
# (the exercise checker uses it too), and the program. The last two build without Oclgrind.

add_library(inspect_lib STATIC
    model/profile.cpp
    model/recording.cpp
    model/simulation.cpp
    report/csv.cpp
    report/faults.cpp
    report/findings.cpp
    report/html.cpp
    report/kernel.cpp
    report/source_map.cpp
    report/text.cpp
    report/trace.cpp)
target_link_libraries(inspect_lib PUBLIC tools_support)
target_compile_options(inspect_lib PRIVATE -Og)
set_property(SOURCE report/html.cpp PROPERTY COMPILE_DEFINITIONS
    STEPS_VIEWER_SCRIPT="${CMAKE_CURRENT_BINARY_DIR}/viewer.js"
    STEPS_VIEWER_STYLE="${CMAKE_CURRENT_BINARY_DIR}/viewer.css")

find_package(CLI11 REQUIRED)
add_executable(inspect main.cpp)
target_link_libraries(inspect PRIVATE CLI11::CLI11)
target_compile_options(inspect PRIVATE -Og)
steps_add_service(inspect service.ts)

# html.ts puts both into the page.
steps_bundle(inspect viewer/page.ts "${CMAKE_CURRENT_BINARY_DIR}/viewer.js")
configure_file(viewer/viewer.css viewer.css COPYONLY)

include(Oclgrind.cmake)
if(TARGET inspect_oclgrind)
    add_library(inspect_plugin MODULE
        model/costs.cpp
        model/profile.cpp
        model/recording.cpp
        plugin/alarms.cpp
        plugin/code.cpp
        plugin/group.cpp
        plugin/instructions.cpp
        plugin/launch.cpp
        plugin/memory_watch.cpp
        plugin/plugin.cpp
        plugin/shadow.cpp
        plugin/tally.cpp
        plugin/warp.cpp)
    add_library(inspect_pass MODULE plugin/prepare.cpp)
    add_library(inspect_driver MODULE plugin/driver.cpp)
    target_link_libraries(inspect_plugin PRIVATE inspect_oclgrind)
    target_link_libraries(inspect_pass PRIVATE inspect_oclgrind)
    target_link_libraries(inspect_driver PRIVATE ${CMAKE_DL_LIBS})
    target_include_directories(inspect_driver SYSTEM PRIVATE
        $<TARGET_PROPERTY:steps::opencl,INTERFACE_INCLUDE_DIRECTORIES>)
    target_compile_options(inspect_plugin PRIVATE -O2)
    target_compile_options(inspect_pass PRIVATE -O0)

    # They are loaded into other people's programs, beside libraries that have no RTTI.
    foreach(module IN ITEMS plugin pass driver)
        target_include_directories(inspect_${module} PRIVATE
            $<TARGET_PROPERTY:tools_support,INCLUDE_DIRECTORIES>)
        target_compile_options(inspect_${module} PRIVATE -fno-rtti -fno-sanitize=all)
        target_link_options(inspect_${module} PRIVATE -fno-sanitize=all)
        string(TOUPPER "STEPS_INSPECT_${module}" name)
        set_property(SOURCE model/simulation.cpp APPEND PROPERTY
            COMPILE_DEFINITIONS ${name}="$<TARGET_FILE:inspect_${module}>")
        add_dependencies(inspect_lib inspect_${module})
    endforeach()
else()
    message(STATUS "The inspector will exit with 77: Oclgrind's or LLVM's headers were not found")
endif()
