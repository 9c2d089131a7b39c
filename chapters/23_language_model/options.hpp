// The program's options, and the rules for which of them go together.
#pragma once

#include <string>
#include <vector>

#include "demo.hpp"

namespace language_model {

struct Choices {
    steps::Options shared;
    Request request;
    std::vector<Variant> variants;  ///< Exactly one if there is a real model.
    std::string step = "check";
    demo::SizeOption width;
    std::string advice;  ///< Lines to print first, if the options may not do what the user expects.
};

/// Throws steps::InputError for bad usage.
Choices parse_options(int argc, char** argv);

}  // namespace language_model
