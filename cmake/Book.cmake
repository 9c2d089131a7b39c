# `cmake --build build --target book`. The script finds its own tools when it runs, so configuring
# and building the chapters needs neither Python nor Doxygen.
if(CMAKE_HOST_UNIX)
    add_custom_target(book
        COMMAND "${CMAKE_COMMAND}" -E env "STEPS_BOOK_DIR=${PROJECT_BINARY_DIR}/book"
                "${PROJECT_SOURCE_DIR}/scripts/book"
        COMMENT "Building the book"
        USES_TERMINAL VERBATIM)
    # The script builds these for the playground, and must find nothing left to do meanwhile.
    if(TARGET playground_recorder)
        file(GLOB chapters RELATIVE "${PROJECT_SOURCE_DIR}/chapters" chapters/*/CMakeLists.txt)
        list(TRANSFORM chapters REPLACE "/CMakeLists.txt$" "")
        add_dependencies(book ${chapters} exercises_runner playground_recorder)
    endif()
endif()
