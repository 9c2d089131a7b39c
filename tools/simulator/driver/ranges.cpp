#include "simulator/driver/ranges.hpp"

#include <algorithm>
#include <cstring>

namespace driver {

Ranges Ranges::unpack(std::string_view packed, std::uint64_t origin) {
    Ranges result;
    for (std::size_t at = 0; at < packed.size(); at += sizeof(std::uint32_t)) {
        std::uint32_t edge = 0;
        std::memcpy(&edge, packed.data() + at, sizeof edge);
        result.edges_.push_back(origin + edge);
    }
    return result;
}

std::string Ranges::pack(std::uint64_t origin) const {
    std::string packed;
    for (const std::uint64_t edge : edges_) {
        const auto number = static_cast<std::uint32_t>(edge - origin);
        packed.append(reinterpret_cast<const char*>(&number), sizeof number);
    }
    return packed;
}

void Ranges::append(std::uint64_t start, std::uint64_t end) {
    if (!empty() && edges_.back() == start) {
        edges_.back() = end;
    } else if (start < end) {
        edges_.insert(edges_.end(), {start, end});
    }
}

bool Ranges::contains(std::uint64_t number) const {
    return (std::upper_bound(edges_.begin(), edges_.end(), number) - edges_.begin()) % 2 == 1;
}

Ranges& Ranges::operator|=(const Ranges& other) {
    return *this = combine(other, [](bool one, bool two) { return one || two; });
}

Ranges& Ranges::operator-=(const Ranges& other) {
    if (!is_apart_from(other)) {
        *this = combine(other, [](bool one, bool two) { return one && !two; });
    }
    return *this;
}

Ranges Ranges::operator&(const Ranges& other) const {
    return is_apart_from(other) ? Ranges{}
                                : combine(other, [](bool one, bool two) { return one && two; });
}

bool Ranges::is_apart_from(const Ranges& other) const {
    return empty() || other.empty() || edges_.back() <= other.edges_.front() ||
           other.edges_.back() <= edges_.front();
}

Ranges Ranges::combine(const Ranges& other, bool (*keeps)(bool, bool)) const {
    const auto edge_at = [](const Ranges& ranges, std::size_t index) {
        return index < ranges.edges_.size() ? ranges.edges_[index] : UINT64_MAX;
    };
    // Past an odd number of a set's edges, a number is in that set.
    Ranges result;
    for (std::size_t one = 0, two = 0; one < edges_.size() || two < other.edges_.size();) {
        const std::uint64_t edge = std::min(edge_at(*this, one), edge_at(other, two));
        one += edge_at(*this, one) == edge ? 1 : 0;
        two += edge_at(other, two) == edge ? 1 : 0;
        if (keeps(one % 2 == 1, two % 2 == 1) != (result.edges_.size() % 2 == 1)) {
            result.edges_.push_back(edge);
        }
    }
    return result;
}

}  // namespace driver
