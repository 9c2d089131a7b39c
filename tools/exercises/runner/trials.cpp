#include "runner/trials.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

namespace exercises {

std::string label(std::size_t count) {
    return fmt::format("{} element{}", count, count == 1 ? "" : "s");
}

std::string label(Shape shape) {
    return fmt::format("{} row{} and {} column{}", shape.rows, shape.rows == 1 ? "" : "s",
                       shape.cols, shape.cols == 1 ? "" : "s");
}

std::vector<std::size_t> TrialData::lengths() const {
    return {37, 1, 2, 20, 47, 64, large()};
}

std::vector<Shape> TrialData::shapes() const {
    std::vector<Shape> all{{5, 7}, {1, 1}, {1, 9}, {9, 1}, {8, 8}, {4, 12}, {11, 19}};
    if (where_ == Where::real_device) {
        all.insert(all.end(), {{263, 257}, {2, large()}, {large(), 2}});
    }
    return all;
}

void Trials::plan(const Problem& problem) const {
    if (problem.time && std::ranges::none_of(problem.arguments, &Argument::is_varied)) {
        throw std::logic_error{"the timed trial with " + problem.label + " has no varied() input"};
    }
    launch({problem.label, cl::NullRange, cl::NullRange, problem.arguments, {}, problem.time});
}

}  // namespace exercises
