// Makes entries of the dispatch table from plain functions, which take objects and throw Failure.
#pragma once

#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "simulator/driver/object.hpp"

namespace driver {

/// What a query gives.
struct Answer {
    template <class T>
    requires std::is_trivially_copyable_v<T> Answer(const T& value)
        : Answer{&value, sizeof(T)} {}  // NOLINT(bugprone-sizeof-expression)
    template <class T>
    Answer(const std::vector<T>& list) : Answer{list.data(), list.size() * sizeof(T)} {}
    Answer(const std::string& text) : Answer{text.c_str(), text.size() + 1} {}
    Answer(const void* start, std::size_t size) : bytes{static_cast<const char*>(start), size} {}

    void give(std::size_t room, void* value, std::size_t* size) const {
        if (value != nullptr) {
            require(room >= bytes.size(), CL_INVALID_VALUE);
            bytes.copy(static_cast<char*>(value), room);
        }
        if (size != nullptr) {
            *size = bytes.size();
        }
    }

    std::string bytes;
};

/// Sets `*target` if the caller has asked for it.
template <class T>
void tell(T* target, std::type_identity_t<T> value) {
    if (target != nullptr) {
        *target = value;
    }
}

/// A list of names and values, with the 0 that ends it. Empty for a null pointer.
template <class T>
std::vector<T> property_list(const T* list) {
    std::size_t size = 0;
    while (list != nullptr && list[size] != 0) {
        size += 2;
    }
    return {list, list == nullptr ? list : list + size + 1};
}

/// A parameter that is a reference to an object arrives as its handle.
template <class T>
struct Given {
    using Raw = T;
    static T from(T value) { return value; }
};

template <class T>
struct Given<T&> {
    using Raw = decltype(std::declval<T>().handle());
    static T& from(Raw handle) { return T::from(handle); }
};

template <class T>
using RawOf = typename Given<T>::Raw;  // NOLINT(readability-redundant-typename): Clang 15 needs it.

template <auto Function>
struct Entry;

template <class Result, class... Parameters, Result (*Function)(Parameters...)>
struct Entry<Function> {
    static cl_int call(RawOf<Parameters>... raw) {
        return guarded([&] { Function(Given<Parameters>::from(raw)...); });
    }

    /// For a call that gives an object, and takes a place for its code.
    static Result create(RawOf<Parameters>... raw, cl_int* code) {
        void* made = nullptr;
        tell(code, guarded([&] { made = Function(Given<Parameters>::from(raw)...); }, &made));
        return static_cast<Result>(made);
    }

    static cl_int query(RawOf<Parameters>... raw, std::size_t room, void* value,
                        std::size_t* size) {
        return guarded([&] { Function(Given<Parameters>::from(raw)...).give(room, value, size); });
    }
};

// Each file fills in its own entries.
void add_context_calls(cl_icd_dispatch& table);
void add_device_calls(cl_icd_dispatch& table);
void add_event_calls(cl_icd_dispatch& table);
void add_image_calls(cl_icd_dispatch& table);
void add_kernel_calls(cl_icd_dispatch& table);
void add_launch_calls(cl_icd_dispatch& table);
void add_memory_calls(cl_icd_dispatch& table);
void add_program_calls(cl_icd_dispatch& table);
void add_queue_calls(cl_icd_dispatch& table);
void add_sampler_calls(cl_icd_dispatch& table);
void add_transfer_calls(cl_icd_dispatch& table);
void add_lacking_calls(cl_icd_dispatch& table);  ///< Also every entry that is still null.

}  // namespace driver
