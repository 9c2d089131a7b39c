# The inspector: a program that runs the reader's own, and a service that simulates and reports.

find_package(CLI11 REQUIRED)
add_executable(inspect main.cpp)
target_link_libraries(inspect PRIVATE CLI11::CLI11)
target_compile_options(inspect PRIVATE -Og)
steps_add_service(inspect service.ts)

# html.ts puts these into the page. The checker uses them too, through the target inspect_viewer.
steps_bundle(inspect viewer/page.ts "${CMAKE_CURRENT_BINARY_DIR}/viewer.js" --minify)
foreach(sheet viewer/viewer.css viewer/page.css views/views.css views/uncut.css)
    configure_file(${sheet} . COPYONLY)
endforeach()
