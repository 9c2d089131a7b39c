# What the chapters' programs share. It is not installed, and no chapter's idea needs it.
add_library(steps_demo STATIC guards.cpp ladder.cpp mode.cpp require.cpp run.cpp
    temporary_folder.cpp)
add_library(steps::demo ALIAS steps_demo)
target_link_libraries(steps_demo PUBLIC steps::common)
