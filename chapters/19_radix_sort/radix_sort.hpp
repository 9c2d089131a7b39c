#pragma once

#include <functional>

#include <steps/lab.hpp>
#include <steps/radix_sort.hpp>

namespace radix_sort {

// [begin data]
/// What to sort, in place.
struct Data {
    cl::Buffer keys;
    cl::Buffer values;    ///< One for each key. For keys alone, give `keys` again.
    cl_uint with_values;  ///< 1 if the values move with the keys, and else 0.
    cl_uint count;        ///< At least 1.
    steps::KeyType type;
};
// [end data]

/// Is called once each pass is enqueued. Signed and float keys are still flipped then.
using AfterPass = std::function<void()>;

/// Enqueues the lesson's sort, whose kernels are the four stages.
void sort_staged(const steps::Lab& lab, const Data& data, const AfterPass& after_pass = {});

/// Enqueues the sort that writes each key straight to its place, from tiles that are not sorted.
void sort_direct(const steps::Lab& lab, const Data& data);

/// Enqueues stage 4, which turns signed or float keys into unsigned ones, or with `undo` turns them
/// back. For unsigned keys it does nothing.
void flip_keys(const steps::Lab& lab, const Data& data, bool undo);

}  // namespace radix_sort
