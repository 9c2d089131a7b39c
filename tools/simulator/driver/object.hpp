// What all of OpenCL's objects share: a handle, a count of references, and one lock.
#pragma once

// A driver has every entry, whichever version the course is built for.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_0_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include <CL/cl_icd.h>

namespace driver {

/// Ends a call with an error code.
struct Failure {
    cl_int code;
    void* result = nullptr;  ///< What the call gives all the same.
};

void require(bool condition, cl_int code);

/// The one `T` of the process. It is never destroyed, since a program's own static objects may
/// call OpenCL after ours have gone.
template <class T>
T& lasting() {
    static T* const instance = new T();
    return *instance;
}

/// Each call holds the lock. It is recursive for a signal handler that calls `exit`.
struct Lock {
    std::recursive_mutex mutex;
    std::condition_variable_any changed;  ///< An event or a callback has ended.
};

/// Does `work` under the lock, and gives its code.
cl_int guarded(const std::function<void()>& work, void** result = nullptr);

/// Runs a program's function when the present call has given up the lock.
void after_call(std::function<void()> callback);

const cl_icd_dispatch& dispatch_table();

/// It lives while the program holds a reference, or another object needs it.
class Object : public std::enable_shared_from_this<Object> {
public:
    Object();
    virtual ~Object();
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;

    /// Null unless `handle` belongs to a living object.
    static Object* find(const void* handle);

    void* address() const { return handle_; }
    cl_uint references() const { return references_; }
    void retain();
    void release();

    /// They run after it has gone, the last one first.
    std::vector<std::function<void()>> destructor_callbacks;

private:
    const cl_icd_dispatch** handle_;
    cl_uint references_ = 0;
    std::shared_ptr<Object> held_;
};

template <class Self, class Handle, cl_int Invalid>
struct Handled : Object {
    static Self& from(Handle handle, cl_int code = Invalid) {
        auto* found = dynamic_cast<Self*>(find(handle));
        require(found != nullptr, code);
        return *found;
    }

    Handle handle() const { return static_cast<Handle>(address()); }
    std::shared_ptr<Self> shared() { return std::static_pointer_cast<Self>(shared_from_this()); }

    /// Gives the program a reference.
    Handle hand_out() {
        retain();
        return handle();
    }

    static void add_reference(Self& self) { self.retain(); }
    static void drop_reference(Self& self) {
        require(self.references() > 0, Invalid);
        self.release();
    }

private:
    Handled() = default;
    friend Self;
};

}  // namespace driver
