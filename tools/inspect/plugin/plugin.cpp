// The Oclgrind plugin: it hears of each instruction and each access, and passes them to the model.
#include <fstream>
#include <map>
#include <memory>
#include <set>

#include <llvm/IR/Instructions.h>
#include <oclgrind/Context.h>
#include <oclgrind/Kernel.h>
#include <oclgrind/Memory.h>
#include <oclgrind/Plugin.h>
#include <oclgrind/WorkGroup.h>
#include <oclgrind/WorkItem.h>

#include "inspect/model/recording.hpp"
#include "inspect/plugin/alarms.hpp"
#include "inspect/plugin/launch.hpp"
#include "inspect/plugin/memory_watch.hpp"

namespace inspect {
namespace {

using oclgrind::Memory;
using oclgrind::WorkGroup;
using oclgrind::WorkItem;
using std::size_t;

Access access_of(Use use, Bytes bytes, const Operation& operation) {
    const bool local = bytes.is_in(oclgrind::AddrSpaceLocal);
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
    Actor first_actor;
    MemoryWatch memory;
    std::uint32_t local_phase = 0;
    std::uint32_t global_phase = 0;
    const WorkItem* item = nullptr;
    size_t index = 0;         ///< Of that work-item, in its group.
    bool has_jumped = false;  ///< Its next instruction is the first of a block.
    Count instructions = 0;
};

thread_local std::unique_ptr<Running> running;

class Inspector : public oclgrind::Plugin {
public:
    using Plugin::Plugin;

    void kernelBegin(const oclgrind::KernelInvocation* invocation) override {
        launch_ = std::make_unique<Launch>(*invocation, settings_, next_stamp_);
        alarms_ = std::make_unique<Alarms>(*m_context, *launch_);
        next_stamp_ = launch_->end();
    }

    void kernelEnd(const oclgrind::KernelInvocation* /*invocation*/) override {
        launch_->record();
        alarms_.reset();
        launch_.reset();
    }

    void workGroupBegin(const WorkGroup* group) override {
        running = std::make_unique<Running>(Running{
            group->getGroupSize(), launch_->make_group(*group), launch_->first_actor(*group)});
        const oclgrind::Kernel& kernel = launch_->kernel();
        for (auto entry = kernel.values_begin(); entry != kernel.values_end(); ++entry) {
            const llvm::Type* type = entry->first->getType();
            if (type->isPointerTy() && type->getPointerAddressSpace() == oclgrind::AddrSpaceLocal) {
                running->memory.allocate({group->getLocalMemory(),
                                          group->getLocalMemoryAddress(entry->first),
                                          entry->second.size});
            }
        }
    }

    void workGroupBarrier(const WorkGroup* /*group*/, std::uint32_t fences) override {
        running->group.pass_barrier();
        running->local_phase += (fences & CLK_LOCAL_MEM_FENCE) != 0 ? 1 : 0;
        running->global_phase += (fences & CLK_GLOBAL_MEM_FENCE) != 0 ? 1 : 0;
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
                     const std::uint8_t* data) override {
        access(Use::store, {memory, at, size}, item, data);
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
                     const std::uint8_t* data) override {
        copy(Use::store, {memory, at, size}, group, data);
    }

    void memoryAllocated(const Memory* memory, size_t at, size_t size, cl_mem_flags /*flags*/,
                         const std::uint8_t* contents) override {
        if (MemoryWatch* watch = watch_of(memory)) {
            watch->allocate({memory, at, size});
        }
        if (contents != nullptr) {
            set({memory, at, size});
        }
    }

    void memoryDeallocated(const Memory* memory, size_t at) override {
        if (MemoryWatch* watch = watch_of(memory)) {
            watch->release({memory, at});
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

    /// Null for the memory of a group that is being set up or taken down.
    MemoryWatch* watch_of(const Memory* memory) {
        if (memory->getAddressSpace() == oclgrind::AddrSpaceGlobal) {
            return &global_;
        }
        return running ? &running->memory : nullptr;
    }

    void set(Bytes bytes) {
        if (MemoryWatch* watch = watch_of(bytes.memory)) {
            watch->set(bytes);
        }
    }

    /// Looks for faults in an access by the group's work-item `index`. Returns true if it repeats
    /// another's store to global memory.
    bool check(Use use, Bytes bytes, const std::uint8_t* data, size_t index,
               const Operation& operation) {
        const bool is_global = bytes.is_in(oclgrind::AddrSpaceGlobal);
        Actor actor = running->first_actor;
        actor.item += static_cast<Stamp>(index);
        actor.phase = is_global ? running->global_phase : running->local_phase;
        actor.operation = operation.id;
        const Verdict verdict = watch_of(bytes.memory)->access(use, bytes, data, actor);
        if (verdict.race) {
            alarms_->race(bytes, *verdict.race, {use, actor.item, operation.id});
        }
        if (verdict.is_unset && operation.needs_value) {
            alarms_->unset_value(bytes);
        }
        const bool repeats = is_global && verdict.earlier_writer != 0;
        if (repeats) {
            launch_->note_repeat(operation.place.line, verdict.earlier_writer, actor.item);
        }
        return repeats;
    }

    void access(Use use, Bytes bytes, const WorkItem* item, const std::uint8_t* data = nullptr) {
        if (!running || bytes.count == 0) {
            return;
        }
        const llvm::Instruction* instruction = item->getCurrentInstruction();
        const Operation& operation = *launch_->code().operation(instruction);
        if (operation.used_bytes != 0) {
            bytes = {bytes.memory, bytes.address + operation.used_offset, operation.used_bytes};
        }
        Running& now = follow(item, instruction);
        const bool repeats = check(use, bytes, data, now.index, operation);
        if (!bytes.is_in(oclgrind::AddrSpacePrivate) && operation.kind == Operation::Kind::access) {
            now.group.add(now.index,
                          {&operation, bytes.address, static_cast<std::uint32_t>(bytes.count), 0,
                           access_of(use, bytes, operation), 0, repeats});
        }
    }

    /// Oclgrind makes an asynchronous copy when the group waits for it.
    void copy(Use use, Bytes bytes, const WorkGroup* group, const std::uint8_t* data = nullptr) {
        if (!running) {  // It is setting up the group's work-items.
            return;
        }
        if (const Operation* wait = launch_->code().operation(group->getCurrentBarrier())) {
            const Actor& first = running->first_actor;
            check(use, bytes, data, first.group_end - first.group_start - 1, *wait);
            running->group.add_copy({wait, bytes.address, static_cast<std::uint32_t>(bytes.count),
                                     0, access_of(use, bytes, *wait)});
        }
    }

    const Settings settings_ = Settings::from_environment();
    std::unique_ptr<Launch> launch_;
    std::unique_ptr<Alarms> alarms_;
    Stamp next_stamp_ = 1;
    MemoryWatch global_;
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
