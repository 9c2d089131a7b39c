#include "demo/guards.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include <fmt/format.h>

namespace demo {
namespace {

/// Many rows of a matrix or a picture, and a multiple of any device's alignment.
constexpr std::size_t zone_bytes = 64 * 1024;

/// As a float this is a signalling NaN: it spoils any sum, and even `+= 0` changes its bits.
constexpr cl_uint first_filler = 0xFFA5'A540;

}  // namespace

Guards::Guards(const steps::Lab& lab)
    : lab_{lab}, largest_buffer_{lab.device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>()} {}

cl::Buffer Guards::allocate(std::size_t bytes, std::string_view name) {
    release_unused();
    if (bytes + 2 * zone_bytes > largest_buffer_) {
        return {lab_.context, CL_MEM_READ_WRITE, bytes};
    }
    cl::Buffer whole{lab_.context, CL_MEM_READ_WRITE, bytes + 2 * zone_bytes};
    const cl_buffer_region region{zone_bytes, bytes};
    cl::Buffer middle = whole.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region);

    // Fillers differ, or a kernel that copies one element too many would change nothing. A name
    // keeps its filler, so that a test that makes its own buffers gives the same result again.
    if (std::find(names_.begin(), names_.end(), name) == names_.end()) {
        names_.emplace_back(name);
    }
    const auto number = std::find(names_.begin(), names_.end(), name) - names_.begin();
    const cl_uint filler = first_filler + static_cast<cl_uint>(number) % 128;
    buffers_.push_back({std::string{name}, bytes, filler, std::move(whole), middle});
    fill_zones(buffers_.back());
    return middle;
}

steps::Check Guards::watch(const std::function<steps::Check()>& test) {
    steps::Check check = test();
    for (const Guarded& buffer : buffers_) {
        look_for_writes(buffer);
    }
    std::string stray = stray_write_;
    if (stray.empty() && !check.passed && !names_.empty()) {
        stray = find_read(test, check);
    }
    stray_write_.clear();
    if (stray.empty()) {
        return check;
    }
    return {false, check.passed ? stray : fmt::format("{}; {}", check.detail, stray)};
}

std::vector<cl_uchar> Guards::zone_of(const Guarded& buffer) const {
    const std::vector<cl_uint> words(zone_bytes / sizeof(cl_uint),
                                     zeroed_.contains(buffer.name) ? 0 : buffer.filler);
    std::vector<cl_uchar> zone(zone_bytes);
    std::memcpy(zone.data(), words.data(), zone_bytes);
    return zone;
}

void Guards::fill_zones(const Guarded& buffer) const {
    const std::vector<cl_uchar> zone = zone_of(buffer);
    for (const std::size_t start : {std::size_t{0}, zone_bytes + buffer.bytes}) {
        lab_.queue.enqueueWriteBuffer(buffer.whole, CL_TRUE, start, zone_bytes, zone.data());
    }
}

void Guards::look_for_writes(const Guarded& buffer) {
    const std::vector<cl_uchar> expected = zone_of(buffer);
    std::vector<cl_uchar> zone(zone_bytes);
    for (const std::size_t start : {zone_bytes + buffer.bytes, std::size_t{0}}) {
        lab_.queue.enqueueReadBuffer(buffer.whole, CL_TRUE, start, zone_bytes, zone.data());
        if (zone == expected) {
            continue;
        }
        if (stray_write_.empty()) {
            const auto changed = std::mismatch(zone.begin(), zone.end(), expected.begin()).first;
            const auto zone_start = static_cast<std::ptrdiff_t>(start - zone_bytes);
            stray_write_ = fmt::format(
                "a kernel wrote outside the buffer \"{}\", at byte {}; its size is {} bytes",
                buffer.name, zone_start + (changed - zone.begin()), buffer.bytes);
        }
        fill_zones(buffer);  // Or the next test would take the blame too.
    }
}

void Guards::release_unused() {
    buffers_.remove_if([this](const Guarded& buffer) {
        const bool is_unused = buffer.middle.getInfo<CL_MEM_REFERENCE_COUNT>() == 1;
        if (is_unused) {
            look_for_writes(buffer);
        }
        return is_unused;
    });
}

std::string Guards::find_read(const std::function<steps::Check()>& test,
                              const steps::Check& failure) {
    const auto changes_with_zeros_around = [&](std::set<std::string> names) {
        zeroed_ = std::move(names);
        for (const Guarded& buffer : buffers_) {
            fill_zones(buffer);
        }
        return test().detail != failure.detail;
    };
    std::string found;
    if (changes_with_zeros_around({names_.begin(), names_.end()})) {
        for (const std::string& name : std::vector{names_}) {
            if (changes_with_zeros_around({name})) {
                found += fmt::format("{}\"{}\"", found.empty() ? "" : " and ", name);
            }
        }
    }
    // This puts the fillers back. A result that still changes has another cause, such as a race.
    const bool is_unsteady = changes_with_zeros_around({});
    return found.empty() || is_unsteady ? "" : "a kernel read outside the buffer " + found;
}

}  // namespace demo
