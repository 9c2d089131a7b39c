// Checks a launch, and hands it to the service. service/request.ts reads the request.
#include <algorithm>
#include <cstdio>
#include <cstring>

#include "simulator/driver/program.hpp"
#include "simulator/driver/service.hpp"

namespace driver {
namespace {

using std::size_t;
using Sizes = std::vector<size_t>;

void check_group(const Kernel& kernel, Sizes global, Sizes group) {
    global.resize(3, 1);
    group.resize(3, 1);
    const Triple& required = kernel.signature.required_group;
    for (size_t i = 0; i < 3; ++i) {
        require(group[i] <= engine().largest_group, CL_INVALID_WORK_ITEM_SIZE);
        require(group[i] > 0 && (required[i] == 0 || required[i] == group[i]) &&
                    (global[i] % group[i] == 0 || kernel.signature.allows_partial_groups),
                CL_INVALID_WORK_GROUP_SIZE);
    }
    require(group[0] * group[1] * group[2] <= engine().largest_group, CL_INVALID_WORK_GROUP_SIZE);
}

/// The bytes of a storage that go to the service together, since arguments overlap in them.
struct Block {
    Storage* storage;
    size_t start;
    size_t end;

    bool holds(const Memory& memory) const {
        return memory.storage.get() == storage && memory.start >= start && memory.start < end;
    }
};

/// A launch with the arguments that the kernel had when it was enqueued.
class Launch {
public:
    /// `sizes` is the start of a JSON object.
    Launch(Kernel& kernel, const std::string& sizes) : kernel_{kernel.shared()} {
        const auto default_queue = kernel.program->context->default_device_queue.lock();
        size_t queue_bytes = default_queue ? default_queue->size : 0;
        std::string arguments;
        for (size_t i = 0; i < kernel.arguments.size(); ++i) {
            arguments += (i == 0 ? "" : ",") + add_argument(i);
            queue_bytes = std::max(queue_bytes, kernel.arguments[i].queue_bytes);
        }
        find_blocks();
        json_ = sizes + R"(,"arguments":[)" + arguments + R"(],"views":[)" + views() + ']' +
                (queue_bytes == 0 ? "" : R"(,"deviceQueue":)" + std::to_string(queue_bytes)) + '}';
    }

    void operator()(const Stamp& stamp) const {
        std::vector<std::string> sets;
        sets.reserve(blocks_.size());
        for (const auto& [storage, start, end] : blocks_) {
            sets.push_back((storage->set & Ranges{start, end}).pack(start));
        }
        std::vector<std::string_view> request{"gpu-launch", kernel_->program->id,
                                              kernel_->signature.name, json_};
        for (size_t i = 0; const auto& [storage, start, end] : blocks_) {
            request.insert(request.end(), {{storage->bytes + start, end - start}, sets[i++]});
        }
        take_results(ask(request, CL_INVALID_KERNEL_ARGS), stamp);
    }

private:
    std::string add_argument(size_t index) {
        const Argument& argument = kernel_->arguments[index];
        const std::string& name = kernel_->signature.parameters[index].name;
        require(!argument.json.empty(), CL_INVALID_KERNEL_ARGS);
        if (!argument.memory) {
            return argument.json;
        }
        const auto memory = argument.memory->lock();
        if (!memory) {
            report_fault("released argument",
                         "Released argument: " + kernel_->signature.name +
                             " is launched after its argument `" + name +
                             "` was released.\nclSetKernelArg does not keep a buffer or an image "
                             "alive. Hold it until the launch has been enqueued.");
            throw Failure{CL_INVALID_KERNEL_ARGS};
        }
        const size_t number =
            std::find(buffers_.begin(), buffers_.end(), memory) - buffers_.begin();
        if (number == buffers_.size()) {
            buffers_.push_back(memory);
            names_.push_back(name);
        } else {
            names_[number] += '/' + name;
        }
        const std::string start = R"({"buffer":)" + std::to_string(number);
        if (!memory->image) {
            return start + R"(,"kind":"buffer"})";
        }
        const Image& image = *memory->image;
        return start + R"(,"kind":"image","layout":{"order":)" +
               std::to_string(image.format.image_channel_order) + R"(,"type":)" +
               std::to_string(image.format.image_channel_data_type) + R"(,"size":)" +
               json_list(image.size) + "}}";
    }

    std::vector<Block>::iterator block_of(const Memory& memory) {
        return std::find_if(blocks_.begin(), blocks_.end(),
                            [&](const Block& block) { return block.holds(memory); });
    }

    void find_blocks() {
        std::multimap<size_t, const Memory*> by_start;
        for (const auto& memory : buffers_) {
            by_start.emplace(memory->start, memory.get());
        }
        for (const auto& [start, memory] : by_start) {
            if (const auto block = block_of(*memory); block != blocks_.end()) {
                block->end = std::max(block->end, start + memory->size);
            } else {
                blocks_.push_back({memory->storage.get(), start, start + memory->size});
            }
        }
    }

    std::string views() {
        std::string text;
        for (const auto& memory : buffers_) {
            const auto block = block_of(*memory);
            text += (text.empty() ? R"({"block":)" : R"(,{"block":)") +
                    std::to_string(block - blocks_.begin()) + R"(,"start":)" +
                    std::to_string(memory->start - block->start) + R"(,"size":)" +
                    std::to_string(memory->size) + R"(,"forbidden":)" +
                    (memory->has(CL_MEM_READ_ONLY)    ? R"("store"})"
                     : memory->has(CL_MEM_WRITE_ONLY) ? R"("load"})"
                                                      : "null}");
        }
        return text;
    }

    void take_results(Reply reply, const Stamp& stamp) const {
        const std::string printed = reply.text();
        if (!printed.empty()) {
            std::fwrite(printed.data(), 1, printed.size(), stdout);
            std::fflush(stdout);
        }
        for (const auto& [storage, start, end] : blocks_) {
            // Memory that the host has lent may be constant.
            const std::string bytes = reply.text();
            if (std::memcmp(storage->bytes + start, bytes.data(), bytes.size()) != 0) {
                bytes.copy(storage->bytes + start, bytes.size());
            }
            storage->set -= {start, end};
            storage->set |= Ranges::unpack(reply.text(), start);
        }
        for (size_t i = 0; const auto& memory : buffers_) {
            memory->storage->note(stamp,
                                  {Ranges::unpack(reply.text(), memory->start),
                                   Ranges::unpack(reply.text(), memory->start), names_[i++]});
        }
    }

    std::shared_ptr<Kernel> kernel_;
    std::vector<std::shared_ptr<Memory>> buffers_;
    std::vector<std::string> names_;
    std::vector<Block> blocks_;
    std::string json_;
};

/// With no `group`, the service chooses one.
void launch(Command& command, cl_command_type type, Kernel& kernel, const Sizes& offset,
            const Sizes& global, const Sizes& group) {
    command.check_context(kernel.program->context);
    if (!group.empty()) {
        check_group(kernel, global, group);
    }
    for (size_t i = 0; i < global.size(); ++i) {
        require(offset[i] <= SIZE_MAX - global[i], CL_INVALID_GLOBAL_OFFSET);
    }
    const Launch work{kernel, R"({"global":)" + json_list(global) + R"(,"group":)" +
                                  json_list(group) + R"(,"offset":)" + json_list(offset)};
    require(kernel.local_bytes() <= local_memory, CL_OUT_OF_RESOURCES);
    // Since OpenCL 2.1, an empty range is allowed.
    const bool is_empty = std::count(global.begin(), global.end(), 0) > 0;
    command.enqueue(type, "the launch of " + kernel.signature.name,
                    is_empty ? Command::Work{} : work);
}

void enqueue_range(Command& command, Kernel& kernel, cl_uint dimensions, const size_t* offset,
                   const size_t* global, const size_t* group) {
    require(dimensions >= 1 && dimensions <= 3, CL_INVALID_WORK_DIMENSION);
    const auto sizes = [&](const size_t* given) {
        return given == nullptr ? Sizes(dimensions) : Sizes(given, given + dimensions);
    };
    if (group == nullptr && kernel.signature.required_group[0] != 0) {
        group = kernel.signature.required_group.data();
    }
    launch(command, CL_COMMAND_NDRANGE_KERNEL, kernel, sizes(offset), sizes(global),
           group == nullptr ? Sizes{} : sizes(group));
}

void enqueue_task(Command& command, Kernel& kernel) {
    launch(command, CL_COMMAND_TASK, kernel, {0}, {1}, {1});
}

}  // namespace

void add_launch_calls(cl_icd_dispatch& table) {
    table.clEnqueueNDRangeKernel = Enqueue<enqueue_range>::call;
    table.clEnqueueTask = Enqueue<enqueue_task>::call;
}

}  // namespace driver
