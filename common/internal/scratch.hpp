// What a lab keeps from one call of a component to the next: kernels, and scratch memory. Making
// them costs more than a small launch. A driver also frees a buffer only after its last command, so
// calls that nobody waits for would otherwise each hold their own.
#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string_view>
#include <typeindex>
#include <vector>

#include <steps/lab.hpp>

namespace steps {

/// Belongs to a lab and its copies. Only Scratch looks inside.
class ScratchPool {
    friend class Scratch;

    struct Slot {
        cl::Buffer buffer;
        std::size_t bytes = 0;
        bool is_taken = false;
    };

    /// A call may take buffers that an earlier one still needs only because their queue runs the
    /// earlier one first. So each queue has its own shelf.
    struct Shelf {
        cl::CommandQueue queue;
        std::vector<Slot> slots;
        std::map<std::type_index, std::shared_ptr<void>> objects;
    };

    std::mutex mutex_;
    std::list<Shelf> shelves_;
};

/// One call of a component. While it lives, no other call gets what it hands out.
class Scratch {
public:
    /// Throws InputError if the lab's queue is out of order.
    explicit Scratch(const Lab& lab);
    ~Scratch();

    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    const Lab& lab() const { return lab_; }

    /// A buffer of at least `count` elements, and at most twice as many, which hold anything at
    /// all. The next call takes it again, so do not keep it. A lab that has an allocator asks that.
    template <class T>
    cl::Buffer buffer(std::size_t count, std::string_view name) {
        return take(element_count(count, 1) * sizeof(T), name);
    }

    /// The one `T` of this lab and queue, made as `T{lab}` by the first call that asks. It holds
    /// kernels, and facts about the device. It must not hold a Lab or the queue, or they would
    /// never be released.
    template <class T>
    T& kept() {
        std::shared_ptr<void>& object = mine_.front().objects[typeid(T)];
        if (!object) {
            object = std::make_shared<T>(lab_);
        }
        return *static_cast<T*>(object.get());
    }

private:
    cl::Buffer take(std::size_t bytes, std::string_view name);

    const Lab& lab_;
    std::list<ScratchPool::Shelf> mine_;  // A list of one, which can go back without failing.
};

/// Throws InputError unless `queue` runs its commands in order.
void require_in_order(const cl::CommandQueue& queue);

}  // namespace steps
