#include "simulator/driver/object.hpp"

#include <deque>
#include <new>
#include <stdexcept>
#include <unordered_map>
#include <utility>

namespace driver {
namespace {

/// The loader reads through a handle before we see it, so no handle is ever freed. One is used
/// again only after this many others, so that a call with a released one gets an error.
constexpr std::size_t resting_handles = 4096;

struct Registry {
    std::unordered_map<const void*, Object*> living;
    std::deque<const cl_icd_dispatch**> resting;
    std::vector<std::function<void()>> callbacks;
};

}  // namespace

void require(bool condition, cl_int code) {
    if (!condition) {
        throw Failure{code};
    }
}

cl_int guarded(const std::function<void()>& work, void** result) {
    std::unique_lock lock{lasting<Lock>().mutex};
    cl_int code = CL_SUCCESS;
    try {
        work();
    } catch (const Failure& failure) {
        code = failure.code;
        if (result != nullptr) {
            *result = failure.result;
        }
    } catch (const std::bad_alloc&) {
        code = CL_OUT_OF_HOST_MEMORY;
    } catch (const std::length_error&) {
        code = CL_OUT_OF_HOST_MEMORY;
    }
    const auto callbacks = std::exchange(lasting<Registry>().callbacks, {});
    lock.unlock();
    for (const auto& callback : callbacks) {
        callback();
    }
    return code;
}

void after_call(std::function<void()> callback) {
    lasting<Registry>().callbacks.push_back(std::move(callback));
}

Object::Object() {
    auto& registry = lasting<Registry>();
    if (registry.resting.size() > resting_handles) {
        handle_ = registry.resting.front();
        registry.resting.pop_front();
    } else {
        handle_ = new const cl_icd_dispatch* {&dispatch_table()};
    }
    registry.living[handle_] = this;
}

Object::~Object() {
    lasting<Registry>().living.erase(handle_);
    lasting<Registry>().resting.push_back(handle_);
    for (; !destructor_callbacks.empty(); destructor_callbacks.pop_back()) {
        after_call(destructor_callbacks.back());
    }
}

Object* Object::find(const void* handle) {
    const auto& living = lasting<Registry>().living;
    const auto found = living.find(handle);
    return found == living.end() ? nullptr : found->second;
}

void Object::retain() {
    ++references_;
    held_ = shared_from_this();
}

void Object::release() {
    if (--references_ == 0) {
        const auto last = std::move(held_);
    }
}

}  // namespace driver
