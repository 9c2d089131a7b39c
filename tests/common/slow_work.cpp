// Shows steps::Progress for as long as a shell command runs.
//
// Usage: slow_work COMMAND
#include <cstdlib>

#include <steps/progress.hpp>

int main(int argc, char** argv) {
    const steps::Progress progress{"Waiting"};
    return argc == 2 && std::system(argv[1]) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
