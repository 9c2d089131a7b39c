// Scratch memory that a lab keeps from one call of a component to the next. A driver frees a buffer
// only after its last command, so calls that nobody waits for would otherwise each hold their own.
#pragma once

#include <list>
#include <mutex>
#include <vector>

#include <steps/lab.hpp>

namespace steps {

class ScratchPool {
public:
    /// A copy of `lab` for one call, whose new buffers are those of earlier calls where it can be.
    /// They may be up to twice as large as asked for. Once this copy and its own copies are gone,
    /// the next call takes the buffers, so none may be kept. A lab that has an allocator goes on
    /// using that. Throws InputError if the lab's queue is out of order.
    static Lab borrow(const Lab& lab);

private:
    struct Slot {
        cl::Buffer buffer;
        std::size_t bytes = 0;
        bool is_taken = false;
    };

    /// A call may take buffers that an earlier one still needs only because their queue runs the
    /// earlier one first. So each queue has its own.
    struct Shelf {
        cl::CommandQueue queue;
        std::vector<Slot> slots;
    };

    class Loan;

    std::mutex mutex_;
    std::list<Shelf> shelves_;
};

/// Throws InputError unless `queue` runs its commands in order.
void require_in_order(const cl::CommandQueue& queue);

}  // namespace steps
