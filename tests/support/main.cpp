#define DOCTEST_CONFIG_IMPLEMENT
#include <iostream>

#include <steps/error.hpp>

#include "support/test.hpp"

namespace {
bool skipped = false;
}

void steps::test::note_skip(const std::string& reason) {
    std::cout << "SKIPPED: " << reason << '\n';
    skipped = true;
}

int main(int argc, char** argv) {
    const int failed = doctest::Context{argc, argv}.run();
    return failed == 0 && skipped ? steps::exit_unsupported : failed;
}
