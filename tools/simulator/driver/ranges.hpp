// A set of whole numbers that mostly come in runs, such as the bytes that a command writes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace driver {

class Ranges {
public:
    Ranges() = default;
    Ranges(std::uint64_t start, std::uint64_t end) { append(start, end); }

    /// From the service's form: starts and ends of 32 bits, counted from `origin`.
    static Ranges unpack(std::string_view packed, std::uint64_t origin);
    std::string pack(std::uint64_t origin) const;

    /// `start` must not lie before the end of the last run.
    void append(std::uint64_t start, std::uint64_t end);

    bool empty() const { return edges_.empty(); }
    bool contains(std::uint64_t number) const;

    /// Each run's start and its end, in order.
    const std::vector<std::uint64_t>& edges() const { return edges_; }

    Ranges& operator|=(const Ranges& other);
    Ranges& operator-=(const Ranges& other);
    Ranges operator&(const Ranges& other) const;

private:
    bool is_apart_from(const Ranges& other) const;
    Ranges combine(const Ranges& other, bool (*keeps)(bool in_this, bool in_other)) const;

    std::vector<std::uint64_t> edges_;
};

}  // namespace driver
