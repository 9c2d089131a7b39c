#include "inspect/plugin/launch.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include <llvm/IR/Function.h>
#include <oclgrind/Kernel.h>
#include <oclgrind/KernelInvocation.h>
#include <oclgrind/Program.h>
#include <oclgrind/WorkGroup.h>

#include "inspect/model/recording.hpp"

namespace inspect {
namespace {

using namespace std::chrono_literals;

constexpr auto warm_up = 500ms;
constexpr auto long_launch = 20s;

Count volume(oclgrind::Size3 size) {
    return size.x * size.y * size.z;
}

Count row_by_row(oclgrind::Size3 at, oclgrind::Size3 size) {
    return at.x + size.x * (at.y + size.y * at.z);
}

ArrayNames names_of_arrays(const oclgrind::Kernel& kernel, const oclgrind::WorkGroup& group) {
    ArrayNames names;
    for (auto entry = kernel.values_begin(); entry != kernel.values_end(); ++entry) {
        const auto& [value, contents] = *entry;
        const llvm::Type* type = value->getType();
        if (!type->isPointerTy() || type->getPointerAddressSpace() == oclgrind::AddrSpacePrivate) {
            continue;
        }
        const bool local = type->getPointerAddressSpace() == oclgrind::AddrSpaceLocal;
        const Count address = local ? group.getLocalMemoryAddress(value) : contents.getPointer();
        std::string name = value->getName().str();
        if (const auto* argument = llvm::dyn_cast<llvm::Argument>(value)) {
            name = kernel.getArgumentName(argument->getArgNo()).str();
        }
        name.erase(0, name.rfind('.') + 1);  // A kernel's own array is called kernel.array.

        if (address != 0) {  // One buffer may be passed as two arguments.
            names[{local, address >> offset_bits}].insert(name);
        }
    }
    return names;
}

}  // namespace

Settings Settings::from_environment() {
    const auto text = [](const char* name) { return std::getenv(name) ? std::getenv(name) : ""; };
    const auto number = [&](const char* name) { return std::strtoull(text(name), nullptr, 10); };
    return {text(setting::folder), std::clamp<Count>(number(setting::warp), 1, widest_warp),
            number(setting::samples) != 0, number(setting::announce) != 0};
}

Launch::Launch(const oclgrind::KernelInvocation& invocation, const Settings& settings, Stamp start)
    : invocation_{invocation},
      settings_{settings},
      code_{*kernel().getFunction()},
      first_stamp_{start},
      stamps_per_group_{static_cast<Stamp>(volume(invocation.getLocalSize()) + 1)} {
    const oclgrind::Program& program = *kernel().getProgram();
    const oclgrind::Size3 group = invocation.getLocalSize();
    blank_.kernel = kernel().getName();
    blank_.source = program.getSource();
    blank_.id = std::to_string(std::hash<std::string>{}(
        blank_.kernel + '\n' + program.getBuildOptions() + '\n' + blank_.source));
    blank_.place = code_.place();
    blank_.warp = settings.warp;
    blank_.largest_launch = volume(invocation.getGlobalSize());
    blank_.group_size = {group.x, group.y, group.z};

    // At once, so that a launch which never ends still has a kernel for its messages to name.
    counts_ = blank_;
    counts_.launches = 1;
    record();
}

const oclgrind::Kernel& Launch::kernel() const {
    return *invocation_.getKernel();
}

Actor Launch::first_actor(const oclgrind::WorkGroup& group) const {
    const Count number = row_by_row(group.getGroupID(), invocation_.getNumGroups());
    const Stamp start = first_stamp_ + static_cast<Stamp>(number) * stamps_per_group_;
    return {start, first_stamp_, start, start + stamps_per_group_};
}

Stamp Launch::end() const {
    return first_stamp_ +
           static_cast<Stamp>(volume(invocation_.getNumGroups())) * stamps_per_group_;
}

std::optional<Position> Launch::position_of(Stamp stamp) const {
    const Stamp index = (stamp - first_stamp_) % stamps_per_group_;
    if (stamp < first_stamp_ || index + 1 == stamps_per_group_) {
        return std::nullopt;
    }
    const oclgrind::Size3 size = invocation_.getLocalSize();
    const oclgrind::Size3 group{(stamp - first_stamp_) / stamps_per_group_,
                                invocation_.getNumGroups()};
    const oclgrind::Size3 local{index, size};
    oclgrind::Size3 in_range;
    Position position{};
    for (unsigned i = 0; i < 3; ++i) {
        in_range[i] = group[i] * size[i] + local[i];
        position.item[i] = in_range[i] + invocation_.getGlobalOffset()[i];
        position.group[i] = group[i];
    }
    position.number = row_by_row(in_range, invocation_.getGlobalSize());
    return position;
}

void Launch::note_repeat(Count line, Stamp earlier, Stamp later) {
    const std::optional<Position> first = position_of(earlier);
    const std::optional<Position> second = position_of(later);
    if (first && second && !met_repeat_.exchange(true)) {
        const std::lock_guard lock{mutex_};
        counts_.first_repeat = {line, first->number, second->number};
    }
}

Group Launch::make_group(const oclgrind::WorkGroup& group) const {
    const Sample origin{items(), row_by_row(group.getGroupID(), invocation_.getNumGroups())};
    return {volume(group.getGroupSize()), settings_.warp, origin,
            settings_.samples && origin.group == 0};
}

void Launch::finish_group(const oclgrind::WorkGroup& finished, Group& group) {
    const Profile counts = group.finish(names_of_arrays(kernel(), finished));
    const std::lock_guard lock{mutex_};
    counts_ += counts;
    watch_pace();
}

void Launch::watch_pace() {
    const std::lock_guard lock{mutex_};
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<double> expected = (now - start_) * ratio(items(), items_begun_);
    if (settings_.announce && !announced_ && now - start_ > warm_up && expected > long_launch) {
        announced_ = true;
        const bool minutes = expected > 2min;
        std::fprintf(stderr,
                     "inspect: this launch of %s is too large to simulate quickly: with a range "
                     "of %s it will take %.0f %s or more.\n"
                     "Run the program with a smaller size. A few thousand work-items and short "
                     "loops show the same costs.\n"
                     "Or press Ctrl-C for a report on the work-groups that have finished.\n",
                     blank_.kernel.c_str(), std::to_string(items()).c_str(),
                     expected.count() / (minutes ? 60 : 1), minutes ? "minutes" : "seconds");
        record();
    }
    if (announced_ && now - recorded_ > 1s) {
        record();
    }
}

void Launch::record() {
    const std::lock_guard lock{mutex_};
    counts_.steps_if_all_busiest = counts_.steps.busiest * counts_.items;
    if (!inspect::record(settings_.folder, std::exchange(counts_, blank_))) {
        std::fprintf(stderr, "error: cannot write into %s; is the disk full?\n",
                     settings_.folder.c_str());
        std::_Exit(3);  // No exception can pass through Oclgrind's threads.
    }
    recorded_ = Clock::now();
}

}  // namespace inspect
