// The Oclgrind plugin: it hears of each instruction and each access, and passes them to the model.
#include <fstream>
#include <map>
#include <optional>
#include <set>

#include <llvm/IR/Instructions.h>
#include <oclgrind/Context.h>
#include <oclgrind/Kernel.h>
#include <oclgrind/Memory.h>
#include <oclgrind/Plugin.h>
#include <oclgrind/WorkGroup.h>
#include <oclgrind/WorkItem.h>

#include "inspect/model/recording.hpp"
#include "inspect/plugin/launch.hpp"
#include "inspect/plugin/shadow.hpp"

namespace inspect {
namespace {

using oclgrind::Memory;
using oclgrind::WorkGroup;
using oclgrind::WorkItem;
using std::size_t;

enum class Use { load, store, atomic };

bool is_in(const Memory* memory, unsigned space) {
    return memory->getAddressSpace() == space;
}

Access access_of(Use use, const Memory* memory, const Operation& operation) {
    const bool local = is_in(memory, oclgrind::AddrSpaceLocal);
    if (use == Use::atomic) {
        return local ? Access::local_atomic : Access::global_atomic;
    }
    if (use == Use::store) {
        return local ? Access::local_store : Access::global_store;
    }
    if (operation.reads_constant) {
        return Access::constant_load;
    }
    return local ? Access::local_load : Access::global_load;
}

/// The group that one of Oclgrind's threads is running. A work-item runs until its next barrier.
struct Running {
    oclgrind::Size3 size;
    Group group;
    GroupShadow shadow;
    const WorkItem* item = nullptr;
    size_t index = 0;         ///< Of that work-item, in its group.
    bool has_jumped = false;  ///< Its next instruction is the first of a block.
    Count instructions = 0;
};

thread_local std::optional<Running> running;

class Inspector : public oclgrind::Plugin {
public:
    using Plugin::Plugin;

    void kernelBegin(const oclgrind::KernelInvocation* invocation) override {
        launch_.emplace(*invocation, settings_);
        global_.begin_launch(launch_->items());
    }

    void kernelEnd(const oclgrind::KernelInvocation* /*invocation*/) override {
        launch_->record();
        launch_.reset();
    }

    void workGroupBegin(const WorkGroup* group) override {
        const oclgrind::Size3 size = group->getGroupSize();
        running.emplace(Running{size, Group{size.x * size.y * size.z, settings_.warp}});
        const oclgrind::Kernel& kernel = launch_->kernel();
        for (auto entry = kernel.values_begin(); entry != kernel.values_end(); ++entry) {
            const llvm::Type* type = entry->first->getType();
            if (type->isPointerTy() && type->getPointerAddressSpace() == oclgrind::AddrSpaceLocal) {
                running->shadow.allocate({group->getLocalMemory(),
                                          group->getLocalMemoryAddress(entry->first),
                                          entry->second.size});
            }
        }
    }

    void workGroupBarrier(const WorkGroup* /*group*/, std::uint32_t /*flags*/) override {
        running->group.pass_barrier();
    }

    void workGroupComplete(const WorkGroup* group) override {
        launch_->finish_group(*group, running->group);
        running.reset();
    }

    void workItemBegin(const WorkItem* /*item*/) override {
        launch_->begin_item();
        running->has_jumped = true;
    }

    void instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                             const oclgrind::TypedValue& /*result*/) override {
        Running& now = follow(item, instruction);
        if (instruction->getOpcode() == llvm::Instruction::Ret) {
            now.group.return_from_call(now.index);
        } else if (instruction->isTerminator()) {
            now.has_jumped = true;
        } else if (instruction->getOpcode() == llvm::Instruction::Call) {
            const Operation& call = *launch_->code().operation(instruction);
            if (call.kind == Operation::Kind::call) {
                now.group.call(now.index, call);
                now.has_jumped = true;
            } else if (call.kind == Operation::Kind::barrier) {
                now.group.add(now.index, {.operation = &call, .access = Access::barrier});
            }
        }
        if (++now.instructions % (1 << 16) == 0) {
            launch_->watch_pace();
        }
    }

    void memoryLoad(const Memory* memory, const WorkItem* item, size_t at, size_t size) override {
        access(Use::load, {memory, at, size}, item);
    }

    void memoryStore(const Memory* memory, const WorkItem* item, size_t at, size_t size,
                     const std::uint8_t* /*data*/) override {
        access(Use::store, {memory, at, size}, item);
    }

    /// Every atomic loads, but a compare-and-exchange may not store.
    void memoryAtomicLoad(const Memory* memory, const WorkItem* item, oclgrind::AtomicOp /*op*/,
                          size_t at, size_t size) override {
        access(Use::atomic, {memory, at, size}, item);
    }

    void memoryLoad(const Memory* memory, const WorkGroup* group, size_t at, size_t size) override {
        copy(Use::load, {memory, at, size}, group);
    }

    void memoryStore(const Memory* memory, const WorkGroup* group, size_t at, size_t size,
                     const std::uint8_t* /*data*/) override {
        copy(Use::store, {memory, at, size}, group);
    }

    void memoryAllocated(const Memory* memory, size_t at, size_t size, cl_mem_flags /*flags*/,
                         const std::uint8_t* contents) override {
        if (is_in(memory, oclgrind::AddrSpaceGlobal)) {
            global_.allocate({memory, at, size});
        } else if (running) {
            running->shadow.allocate({memory, at, size});
        }
        if (contents != nullptr) {
            set({memory, at, size});
        }
    }

    void memoryDeallocated(const Memory* memory, size_t at) override {
        if (is_in(memory, oclgrind::AddrSpaceGlobal)) {
            global_.release(at);
        }
    }

    void hostMemoryStore(const Memory* memory, size_t at, size_t size,
                         const std::uint8_t* /*data*/) override {
        set({memory, at, size});
    }

    void memoryMap(const Memory* memory, size_t at, size_t offset, size_t size,
                   cl_map_flags flags) override {
        if (flags != CL_MAP_READ) {
            set({memory, at + offset, size});
        }
    }

    /// Oclgrind's own log is emptied by each new context, and one fault can fill it. This one
    /// has the first message of each kind for each kernel.
    void log(oclgrind::MessageType type, const char* message) override {
        const std::string text = message;
        const std::string id = launch_ ? launch_->id() : "";
        const std::lock_guard lock{log_mutex_};
        if ((type == oclgrind::ERROR || type == oclgrind::WARNING) &&
            logged_.insert(id + text.substr(0, text.find_first_of("0123456789\n"))).second) {
            std::ofstream{log_file(settings_.folder, id), std::ios::app} << '\n' << text << '\n';
        }
    }

private:
    /// Catches up with the work-item that is running `instruction`.
    Running& follow(const WorkItem* item, const llvm::Instruction* instruction) {
        Running& now = *running;
        if (now.item != item) {
            const oclgrind::Size3 id = item->getLocalID();
            now.item = item;
            now.index = id.x + now.size.x * (id.y + now.size.y * id.z);
        }
        if (now.has_jumped) {
            now.has_jumped = false;
            now.group.enter(now.index, launch_->code().block(instruction->getParent()));
        }
        return now;
    }

    void set(Bytes bytes) {
        if (is_in(bytes.memory, oclgrind::AddrSpaceGlobal)) {
            global_.set(bytes);
        } else if (running) {
            running->shadow.set(bytes);
        }
    }

    void check_is_set(Bytes bytes) {
        const bool is_unset = is_in(bytes.memory, oclgrind::AddrSpaceGlobal)
                                  ? global_.is_unset(bytes)
                                  : running->shadow.is_unset(bytes);
        if (is_unset && launch_->is_first_unset_value()) {
            const std::string space =
                oclgrind::getAddressSpaceName(bytes.memory->getAddressSpace());
            m_context->logError(("Uninitialized value read from " + space + " memory").c_str());
        }
    }

    /// Returns true if another work-item had stored there.
    bool store_global(Bytes bytes, const WorkItem& item, const Operation& operation) {
        const Count number = launch_->number_of(item);
        const std::optional<Count> other = global_.store(bytes, number);
        if (other) {
            launch_->note_repeat({operation.place.line, *other, number});
        }
        return other.has_value();
    }

    void access(Use use, Bytes bytes, const WorkItem* item) {
        const bool is_private = is_in(bytes.memory, oclgrind::AddrSpacePrivate);
        if (!running || bytes.count == 0) {
            return;
        }
        const llvm::Instruction* instruction = item->getCurrentInstruction();
        const Operation& operation = *launch_->code().operation(instruction);
        if (operation.used_bytes != 0) {
            bytes = {bytes.memory, bytes.address + operation.used_offset, operation.used_bytes};
        }
        if (use != Use::store && operation.needs_value) {
            check_is_set(bytes);
        }
        Event event{&operation, bytes.address, static_cast<std::uint32_t>(bytes.count)};
        if (use == Use::store && is_in(bytes.memory, oclgrind::AddrSpaceGlobal)) {
            event.repeats = store_global(bytes, *item, operation);
        } else if (use != Use::load) {
            set(bytes);
        }
        if (!is_private && operation.kind == Operation::Kind::access) {
            Running& now = follow(item, instruction);
            event.access = access_of(use, bytes.memory, operation);
            now.group.add(now.index, event);
        }
    }

    /// Oclgrind makes an asynchronous copy when the group waits for it.
    void copy(Use use, Bytes bytes, const WorkGroup* group) {
        if (!running) {  // It is setting up the group's work-items.
            return;
        }
        if (use == Use::store) {
            set(bytes);
        }
        if (const Operation* wait = launch_->code().operation(group->getCurrentBarrier())) {
            running->group.add_copy({wait, bytes.address, static_cast<std::uint32_t>(bytes.count),
                                     0, access_of(use, bytes.memory, *wait)});
        }
    }

    const Settings settings_ = Settings::from_environment();
    std::optional<Launch> launch_;
    GlobalShadow global_;
    std::mutex log_mutex_;
    std::set<std::string> logged_;
};

std::mutex inspectors_mutex;

/// One for each context. Never destroyed: a program may release a context as it exits.
auto& inspectors = *new std::map<const oclgrind::Context*, Inspector>;

}  // namespace
}  // namespace inspect

// NOLINTBEGIN(readability-identifier-naming): Oclgrind looks these names up.

extern "C" void initializePlugins(oclgrind::Context* context) {
    const std::lock_guard lock{inspect::inspectors_mutex};
    if (!inspect::Settings::from_environment().folder.empty()) {
        context->registerPlugin(&inspect::inspectors.try_emplace(context, context).first->second);
    }
}

extern "C" void releasePlugins(oclgrind::Context* context) {
    const std::lock_guard lock{inspect::inspectors_mutex};
    if (auto entry = inspect::inspectors.extract(context)) {
        context->unregisterPlugin(&entry.mapped());
    }
}

// NOLINTEND(readability-identifier-naming)
