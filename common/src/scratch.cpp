#include "internal/scratch.hpp"

#include <algorithm>
#include <bit>

#include <steps/error.hpp>

namespace steps {

Scratch::Scratch(const Lab& lab) : lab_{lab} {
    require_in_order(lab.queue);  // It is a public member, and may have been replaced.
    const std::lock_guard lock{lab.scratch_->mutex_};
    auto& shelves = lab.scratch_->shelves_;
    const auto found = std::find_if(shelves.begin(), shelves.end(), [&](const auto& shelf) {
        return shelf.queue.get() == lab.queue.get();
    });
    if (found != shelves.end()) {
        mine_.splice(mine_.begin(), shelves, found);
        return;
    }
    // Only a new queue adds a shelf, so this is the time to drop those of the queues that nobody
    // else holds any more.
    shelves.remove_if([](const ScratchPool::Shelf& shelf) {
        return shelf.queue.getInfo<CL_QUEUE_REFERENCE_COUNT>() == 1;
    });
    mine_.push_back({lab.queue, {}, {}});
}

Scratch::~Scratch() {
    for (ScratchPool::Slot& slot : mine_.front().slots) {
        slot.is_taken = false;
    }
    const std::lock_guard lock{lab_.scratch_->mutex_};
    lab_.scratch_->shelves_.splice(lab_.scratch_->shelves_.begin(), mine_);
}

// A slot serves the sizes between two powers of two. It starts with just the size that was asked
// for, and grows only once, so that slowly growing sizes do not each make a buffer.
cl::Buffer Scratch::take(std::size_t bytes, std::string_view name) {
    if (lab_.allocator_) {
        return lab_.allocator_(bytes, name);
    }
    const auto make_taken = [&](std::size_t size) {
        return ScratchPool::Slot{cl::Buffer{lab_.context, CL_MEM_READ_WRITE, size}, size, true};
    };
    auto& slots = mine_.front().slots;
    const auto found = std::find_if(slots.begin(), slots.end(), [&](const auto& slot) {
        return !slot.is_taken && std::bit_ceil(slot.bytes) == std::bit_ceil(bytes);
    });
    if (found == slots.end()) {
        return slots.emplace_back(make_taken(bytes)).buffer;
    }
    if (found->bytes < bytes) {
        const cl_ulong limit = lab_.device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
        const auto most = static_cast<std::size_t>(std::min<cl_ulong>(std::bit_ceil(bytes), limit));
        *found = make_taken(std::max(bytes, most));
    }
    found->is_taken = true;
    return found->buffer;
}

void require_in_order(const cl::CommandQueue& queue) {
    if ((queue.getInfo<CL_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
        throw InputError{"a steps::Lab needs a queue that runs its commands in order"};
    }
}

}  // namespace steps
