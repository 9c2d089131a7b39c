// Apart from vector_add.cpp, so that the rest of the chapter also builds without CMake.
#include "embedded_kernels.hpp"
#include "vector_add.hpp"

vector_add::Source vector_add::embedded_source() {
    return {std::string{kernels::vector_add.path}, std::string{kernels::vector_add.source}};
}
