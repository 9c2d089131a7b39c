# What the exercise checker and the inspector share: files and processes.
add_library(tools_support STATIC files.cpp foreground.cpp process.cpp)
target_include_directories(tools_support PUBLIC ..)
target_link_libraries(tools_support PUBLIC steps::common PRIVATE ${CMAKE_DL_LIBS})
target_compile_options(tools_support PRIVATE -Og)
