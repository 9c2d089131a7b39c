// service/plan.ts writes the words that this reads.
#include "runner/plan.hpp"

#include <algorithm>
#include <sstream>
#include <string_view>

namespace exercises {
namespace {

template <class T>
T read_word(std::istream& words) {
    T word{};
    words >> word;
    return word;
}

/// A list starts with its length.
template <class Read>
auto read_list(std::istream& words, Read read_one) {
    std::vector<decltype(read_one(words))> list(read_word<std::size_t>(words));
    std::ranges::generate(list, [&] { return read_one(words); });
    return list;
}

cl::NDRange read_range(std::istream& words) {
    const std::vector<std::size_t> sizes = read_list(words, read_word<std::size_t>);
    if (sizes.size() == 1) {
        return {sizes[0]};
    }
    return sizes.size() == 2 ? cl::NDRange{sizes[0], sizes[1]}
                             : cl::NDRange{sizes.at(0), sizes.at(1), sizes.at(2)};
}

std::variant<Bytes, std::size_t> read_argument(std::istream& words) {
    if (read_word<std::string>(words) == "buffer") {
        return read_word<std::size_t>(words);
    }
    return read_list(words,
                     [](std::istream& in) { return static_cast<cl_uchar>(read_word<int>(in)); });
}

PlannedLaunch read_launch(std::istream& words) {
    return {read_word<std::string>(words), read_range(words), read_range(words),
            read_list(words, read_argument)};
}

}  // namespace

Plan ask_for_plan(const Session& session, const std::vector<Argument>& arguments) {
    std::vector<std::string_view> request{"plan"};
    for (const Argument& argument : arguments) {
        request.push_back(argument.is_buffer() ? std::string_view{""} : field_of(argument.bytes));
    }
    std::istringstream words{session.ask(request)};
    words.exceptions(std::ios::failbit);
    return {read_list(words, read_word<std::string>), read_list(words, read_word<std::size_t>),
            read_list(words, read_launch)};
}

}  // namespace exercises
