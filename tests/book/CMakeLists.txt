# The Python tests beside this file need the book's tools, so `scripts/book --check` runs them.
steps_add_test(book SOURCES opencl_c_test.cpp reserved_words_test.cpp)
