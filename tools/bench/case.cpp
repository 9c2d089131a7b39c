#include "case.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <steps/error.hpp>
#include <steps/sizes.hpp>

namespace bench {

Size parse_size(const std::string& text) {
    Size size;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find('x', start), text.size());
        std::size_t side = 0;
        const auto [stop, error] = std::from_chars(text.data() + start, text.data() + end, side);
        if (error != std::errc{} || stop != text.data() + end || side == 0 ||
            side > steps::max_elements) {
            throw steps::InputError{fmt::format(
                "--size takes N, WxH or MxNxK, each from 1 to the limit of {}, not \"{}\"",
                steps::max_elements, text)};
        }
        size.push_back(side);
        start = end + 1;
    }
    return size;
}

std::string to_text(const Size& size) {
    return fmt::format("{}", fmt::join(size, "x"));
}

std::optional<Size> fit(const Size& size, const std::string& form) {
    const auto sides = static_cast<std::size_t>(std::count(form.begin(), form.end(), 'x')) + 1;
    if (size.size() == 1) {
        return Size(sides, size.front());
    }
    return size.size() == sides ? std::optional{size} : std::nullopt;
}

}  // namespace bench
