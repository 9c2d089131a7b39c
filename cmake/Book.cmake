# `cmake --build build --target book`. The script finds its own tools when it runs, so configuring
# and building the chapters needs neither Python nor Doxygen.
if(CMAKE_HOST_UNIX)
    add_custom_target(book
        COMMAND "${CMAKE_COMMAND}" -E env "STEPS_BOOK_DIR=${PROJECT_BINARY_DIR}/book"
                "${PROJECT_SOURCE_DIR}/scripts/book"
        COMMENT "Building the book"
        USES_TERMINAL VERBATIM)
endif()
