// What a host answer does with OpenCL. intercept.cpp reports each call here.
#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "runner/argument.hpp"
#include "runner/command_order.hpp"
#include "runner/host_memory.hpp"
#include "runner/parameters.hpp"
#include "runner/shared_kernels.hpp"
#include "runner/shared_memory.hpp"
#include "shared/outcome.hpp"

namespace exercises {

/// What a check may want to know of an attempt.
struct Calls {
    std::size_t launches = 0;
    std::size_t reads = 0;  ///< A map for reading is a read, and one for writing a write.
    std::size_t bytes_read = 0;
    std::size_t maps = 0;
    std::size_t writes = 0;
    std::size_t waits = 0;     ///< Blocking commands, and waits for an event or a queue.
    bool lacks_flush = false;  ///< At a blocking command, CommandOrder::lacks_flush() was true.
    std::optional<std::string> build_options;  ///< Of the last build, unless it gave null.
    std::vector<cl::Event> launch_events;      ///< Those that the answer asked for.
};

/// How the spy treats one attempt.
struct Orders {
    std::size_t elements = 0;   ///< What each buffer of a lent kernel must hold; 0 if unknown.
    bool skip_kernels = false;  ///< Launches succeed, and do nothing.
    bool simulated = false;
};

/// Names the call and the code, with its likely cause.
std::string describe_failed_call(const std::string& call, cl_int status);

/// Makes the mistakes show every time that a real driver forgives by luck.
class Spy {
public:
    /// `lent` holds the objects that the answer may use and must not release.
    Spy(const Answer& answer, const std::vector<void*>& lent, Orders orders);

    /// A pointer to a spy, which keeps every other thread away from it.
    struct Access {
        std::unique_lock<std::recursive_mutex> lock;
        Spy* spy = nullptr;

        explicit operator bool() const { return spy != nullptr; }
        Spy* operator->() const { return spy; }
    };

    /// The spy that watches this call, if one does. Do not hold it while the driver may wait.
    static Access current();

    /// While it lives, `spy` watches the calls of every thread.
    struct Watching {
        explicit Watching(Spy& spy);
        ~Watching();
        Watching(const Watching&) = delete;
        Watching& operator=(const Watching&) = delete;
    };

    /// While it lives, this thread's calls are not the answer's.
    struct Unwatched {
        Unwatched();
        ~Unwatched();
        Unwatched(const Unwatched&) = delete;
        Unwatched& operator=(const Unwatched&) = delete;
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

    /// True if the coming launch should first let the answer's other threads run.
    bool tests_threads();

    /// False if the driver should not run this launch.
    bool may_launch(cl_kernel kernel, const std::vector<std::size_t>& range);
    void launched(const Command& command);

    /// Returns the command's number.
    std::size_t enqueued(const Command& command);

    /// Memory for the driver's side of a non-blocking transfer. It lives as long as the spy.
    cl_uchar* staging(std::size_t bytes) { return staging_.emplace_back(bytes).data(); }

    /// Comes before a read or a write of `bytes`, from `offset` on. False if they do not fit.
    bool may_transfer(const char* call, cl_mem buffer, std::size_t offset, std::size_t bytes);
    void wrote(const Command& command, const void* source, std::size_t bytes);
    void read(const Command& command, const Read& read);

    /// These two translate between the driver's pointer and the answer's.
    void* mapped(const Command& command, cl_mem buffer, void* pointer, cl_map_flags flags,
                 std::size_t bytes);
    void* unmapping(void* pointer);

    /// These four are for shared virtual memory, which is taken to be coarse-grained.
    SharedMemory& svm() { return shared_; }
    void svm_allocated(cl_context context, void* memory, std::size_t bytes);
    void svm_mapped(const Command& command, void* start, std::size_t bytes, cl_map_flags flags);
    bool may_free_svm(void* memory, bool in_its_turn);

    void asked_for_time(cl_event event);
    void waited(cl_event event);
    void finished(cl_command_queue queue);
    void flushed(cl_command_queue queue) { order_.flushed(queue); }

    /// `source`, moved down to its line in the learner's file, so that logs give that line.
    std::string aligned_with_file(const std::string& source) const;

    const Calls& calls() const { return calls_; }

    /// True if the last launch was of a kernel that the check supplied.
    bool launched_lent_kernel() const { return lent_kernel_; }

    /// Each is empty unless it was the first mistake.
    const cl::Program& failed_build() const { return failed_build_; }
    const std::string& missing_kernel() const { return missing_kernel_; }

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
        int references = 1;
    };

    const Answer& answer_;
    Orders orders_;
    Calls calls_;
    CommandOrder order_;
    std::list<Bytes> staging_;
    std::size_t pauses_ = 0;
    std::map<void*, Object> objects_;
    std::map<cl_event, Event> events_;
    std::map<void*, BufferSizes> buffers_;  ///< By kernel.
    HostMemory memory_{order_};
    SharedMemory shared_{order_};
    SharedKernels kernels_;
    bool lent_kernel_ = false;
    cl::Program failed_build_;
    std::string missing_kernel_;
    std::string mistake_;
    std::map<std::string, std::string> clues_;  ///< One of each kind.
};

}  // namespace exercises
