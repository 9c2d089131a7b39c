// Catching a kernel that steps outside its buffer. Each buffer is the middle of a larger one, whose
// two ends hold a known filler. A stray write changes the filler. A stray read brings it into the
// result, which then changes when the filler does.
#pragma once

#include <functional>
#include <list>
#include <set>
#include <string>

#include <steps/lab.hpp>
#include <steps/verify.hpp>

namespace demo {

class Guards {
public:
    explicit Guards(const steps::Lab& lab);

    /// A buffer of `bytes` between two guard zones, if the device has room for them.
    cl::Buffer allocate(std::size_t bytes, std::string_view name);

    /// The outcome of `test`, or a failure that names a buffer whose guard zones were touched.
    /// To find a stray read, it runs a failing test again.
    steps::Check watch(const std::function<steps::Check()>& test);

private:
    struct Guarded {
        std::string name;
        std::size_t bytes;
        cl_uint filler;
        cl::Buffer whole;
        cl::Buffer middle;
    };

    std::vector<cl_uchar> zone_of(const Guarded& buffer) const;
    void fill_zones(const Guarded& buffer) const;
    void look_for_writes(const Guarded& buffer);
    void release_unused();
    std::string find_read(const std::function<steps::Check()>& test, const steps::Check& failure);

    steps::Lab lab_;
    cl_ulong largest_buffer_;
    std::list<Guarded> buffers_;
    std::vector<std::string> names_;  // Of every buffer so far.
    std::set<std::string> zeroed_;    // Buffers of these names have zeros for a filler.
    std::string stray_write_;         // The first one since the last test ended.
};

}  // namespace demo
