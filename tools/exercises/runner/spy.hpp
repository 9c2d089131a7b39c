// What a host answer does with OpenCL. intercept.cpp reports each call here.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runner/argument.hpp"
#include "runner/host_memory.hpp"
#include "runner/parameters.hpp"
#include "runner/shared_memory.hpp"
#include "shared/answer.hpp"

namespace exercises {

/// What a check may want to know of an attempt.
struct Calls {
    std::size_t launches = 0;
    std::size_t reads = 0;  ///< A map for reading is a read, and one for writing a write.
    std::size_t bytes_read = 0;
    std::size_t maps = 0;
    std::size_t writes = 0;
    std::optional<std::string> build_options;  ///< Of the last build, unless it gave null.
    std::vector<cl::Event> launch_events;      ///< Those that the answer asked for.
};

/// How the spy treats one attempt.
struct Orders {
    std::size_t elements = 0;   ///< What each buffer of a lent kernel must hold; 0 if unknown.
    bool skip_kernels = false;  ///< Launches succeed, and do nothing.
};

/// Names the call and the code, with its likely cause.
std::string describe_failed_call(const std::string& call, cl_int status);

/// Makes the mistakes show every time that a real driver forgives by luck.
class Spy {
public:
    /// `lent` holds the objects that the answer may use and must not release.
    Spy(const Answer& answer, const std::vector<void*>& lent, Orders orders);

    /// The spy that watches this thread's calls; null if none does.
    static Spy* current();

    /// While it lives, `spy` is the current one.
    class Scope {
    public:
        explicit Scope(Spy* spy);
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        Spy* previous_;
    };

    /// Comes before each call that goes to the driver.
    void before_call();

    void note_mistake(const std::string& message);
    void failed(const char* call, cl_int status);
    void building(const char* options);
    void build_failed(cl_program program);
    void kernel_not_found(const std::string& name);
    void created(void* object, const char* call);
    bool may_release(void* object, const char* call);
    void retained(void* object, int change);
    void retained(cl_event event, int change);
    void argument_set(cl_kernel kernel, cl_uint index, std::size_t bytes, const void* value);

    /// False if the driver should not run this launch.
    bool may_launch(cl_kernel kernel, const std::vector<std::size_t>& range);
    void launched(const cl_event* event);

    /// Comes before a read or a write of `bytes`, from `offset` on.
    void transferring(const char* call, cl_mem buffer, std::size_t offset, std::size_t bytes);
    void wrote(const void* source, std::size_t bytes, bool blocking, const cl_event* event);
    void read(std::size_t bytes, bool blocking, const cl_event* event);

    /// Keeps the data of the non-blocking read just reported from `target` until it is waited for.
    void hold_back(void* target, Bytes data);

    /// These two translate between the driver's pointer and the answer's.
    void* mapped(cl_mem buffer, void* pointer, cl_map_flags flags, std::size_t bytes, bool blocking,
                 const cl_event* event);
    void* unmapping(void* pointer);

    /// These five are for shared virtual memory, which is taken to be coarse-grained.
    void svm_allocated(cl_context context, void* memory, std::size_t bytes);
    void svm_mapped(void* start, std::size_t bytes, cl_map_flags flags, bool blocking,
                    const cl_event* event);
    void svm_unmapped(void* start, const cl_event* event);
    bool may_free_svm(void* memory, bool in_its_turn);
    void svm_free_enqueued(const cl_event* event) { enqueued("clEnqueueSVMFree", false, event); }

    void asked_for_time(cl_event event);

    /// The answer has waited for `event`, or for everything if that is null.
    void waited(cl_event event = nullptr);

    /// `source`, moved down to its line in the learner's file, so that logs give that line.
    std::string aligned_with_file(const std::string& source) const;

    const Calls& calls() const { return calls_; }

    /// True if the last launch was of a kernel that the check supplied.
    bool launched_lent_kernel() const { return lent_kernel_; }

    /// Empty unless a build has failed.
    const std::string& failed_build_log() const { return build_log_; }

    /// Each of these is a message for the learner, or empty.
    std::string first_mistake() const;
    std::string clues() const;
    std::string unfinished_business() const;
    std::string leaks() const;

private:
    struct Object {
        std::string made_by;  ///< Empty if it is lent.
        int references = 1;   ///< Those that the answer holds.
    };
    struct Event {
        const char* made_by;
        std::size_t command;  ///< Its place among the commands.
        int references = 1;
    };

    void enqueued(const char* call, bool blocking, const cl_event* event);

    const Answer& answer_;
    Orders orders_;
    Calls calls_;
    std::size_t commands_ = 0;
    std::size_t commands_waited_for_ = 0;
    std::map<void*, Object> objects_;
    std::map<cl_event, Event> events_;
    std::map<void*, BufferSizes> buffers_;  ///< By kernel.
    HostMemory memory_;
    SharedMemory shared_;
    bool lent_kernel_ = false;
    std::string build_log_;
    std::string mistake_;
    std::map<std::string, std::string> clues_;  ///< One of each kind.
};

}  // namespace exercises
