// Which sort runs where.
#include "sorts.hpp"

#include "internal/arrays.hpp"
#include "internal/launch.hpp"

namespace radix_sort::tuned {
namespace {

void check_and_sort(const steps::Lab& lab, const cl::Buffer& keys, const cl::Buffer* values,
                    std::size_t count, steps::KeyType type) {
    if (count == 0) {
        return;
    }
    steps::require_array(lab, keys, count, sizeof(cl_uint), "keys");
    Data data{keys, keys, 0, static_cast<cl_uint>(steps::element_count(count, 1)), type};
    if (values != nullptr) {
        steps::require_array(lab, *values, count, sizeof(cl_uint), "values");
        steps::require_apart(keys, *values, "keys", "values");
        data.values = *values;
        data.with_values = 1;
    }
    const steps::Untimed untimed;
    if (suits_buckets(lab.device)) {
        sort_buckets(lab, data);
    } else {
        sort_onesweep(lab, data);
    }
}

}  // namespace

std::vector<Rung> rungs(const cl::Device& device) {
    std::vector<Rung> all{
        {"direct", sort_direct},
        {"staged", [](const steps::Lab& lab, const Data& data) { sort_staged(lab, data); }},
        {"wide", sort_wide},
        {"solo", sort_solo}};
    if (suits_onesweep(device)) {
        all.push_back({"onesweep", sort_onesweep});
    }
    if (suits_buckets(device)) {
        all.push_back({"buckets", sort_buckets});
    }
    return all;
}

}  // namespace radix_sort::tuned

void steps::radix_sort(const Lab& lab, const cl::Buffer& keys, std::size_t count, KeyType type) {
    ::radix_sort::tuned::check_and_sort(lab, keys, nullptr, count, type);
}

void steps::radix_sort(const Lab& lab, const cl::Buffer& keys, const cl::Buffer& values,
                       std::size_t count, KeyType type) {
    ::radix_sort::tuned::check_and_sort(lab, keys, &values, count, type);
}
