// What the tests of chapter 19's sorts share, on a real device and on the simulated GPU.
#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <steps/radix_sort.hpp>
#include <steps/random.hpp>
#include <steps/verify.hpp>

#include "support/test.hpp"

namespace steps::test {

/// The bits of keys of any type.
using Keys = std::vector<cl_uint>;

/// As floats, some of these are NaNs of either sign.
inline Keys any_keys(std::size_t size) {
    return Random{19}.integers<cl_uint>(size, 0, 0xFFFF'FFFF);
}

/// Keys that are far from uniform, by the name of their pattern.
inline std::map<std::string, Keys> skewed_keys(std::size_t size) {
    std::map<std::string, Keys> all;
    const Keys random = any_keys(size);
    for (cl_uint i = 0; i < size; ++i) {
        const cl_uint key = random[i];
        all["equal"].push_back(0x7FFF'FFFF);
        all["rising"].push_back(i);
        all["falling"].push_back(~(i * 977));
        all["half are equal"].push_back(key % 2 == 0 ? 0x1234'5678 : key);
        all["small but for a few"].push_back(i % 997 == 5 ? key : 5000 + key % 3000);
        all["of every magnitude"].push_back(key >> (key % 32));
        all["clusters of about 24"].push_back(random[key % (size / 24 + 1)] ^ (key >> 27U));
        all["zeros and extremes"].push_back((key & 0x8000'0000) | (key % 2 * 0x7FFF'FFFF));
    }
    return all;
}

/// A number that has the key's place in the order that `type` documents.
inline cl_long order_of(cl_uint key, KeyType type) {
    const cl_long magnitude = key & 0x7FFF'FFFFU;
    if (type == KeyType::float32) {
        return key == magnitude ? magnitude : -1 - magnitude;
    }
    return type == KeyType::int32 ? cl_long{std::bit_cast<cl_int>(key)} : cl_long{key};
}

/// Checks `sort(keys, values)`. Each value is the index that its key had. Both buffers have a tail,
/// which must stay as it is.
inline void check_sort(const Lab& lab, Keys keys, KeyType type, bool with_values,
                       const std::function<void(const cl::Buffer&, const cl::Buffer&)>& sort) {
    INFO("size ", keys.size(), ", type ", static_cast<int>(type), ", values ", with_values);
    const auto count = std::ssize(keys);
    keys.resize(keys.size() + 19, 7);
    Keys indices(keys.size());
    std::iota(indices.begin(), indices.end(), 0);
    Keys order = indices;
    std::sort(order.begin(), order.begin() + count, [&](cl_uint a, cl_uint b) {
        return std::pair{order_of(keys[a], type), a} < std::pair{order_of(keys[b], type), b};
    });
    Keys sorted;
    for (const cl_uint index : order) {
        sorted.push_back(keys[index]);
    }

    const cl::Buffer device_keys = lab.upload(keys);
    const cl::Buffer device_values = lab.upload(indices);
    sort(device_keys, device_values);
    check_matches(compare(lab.download<cl_uint>(device_keys), sorted));
    check_matches(compare(lab.download<cl_uint>(device_values), with_values ? order : indices));
}

}  // namespace steps::test
