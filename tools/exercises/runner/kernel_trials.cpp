#include "runner/kernel_trials.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/sizes.hpp>

#include "runner/guarded_buffer.hpp"

namespace exercises {
namespace {

constexpr int seconds_to_build = 60;
constexpr int seconds_to_run = 10;

/// A macro is not expanded again inside itself, so each of these ends by calling the built-in.
constexpr const char* reversed_ids =
    "#define get_global_id(d) (get_global_size(d) - 1 - get_global_id(d))\n"
    "#define get_group_id(d) (get_num_groups(d) - 1 - get_group_id(d))\n"
    "#define get_local_id(d) (get_local_size(d) - 1 - get_local_id(d))\n";

/// As the specification has it. Rusticl 25 gives the full size in a partial sub-group too, which
/// would fail a right answer.
constexpr const char* true_sub_group_size =
    "#define get_sub_group_size() min(get_max_sub_group_size(), "
    "(uint)get_local_size(0) - get_sub_group_id() * get_max_sub_group_size())\n";

/// The macros that stand before the answer.
std::string prelude_for(const Conditions& conditions) {
    std::string prelude = conditions.reversed ? reversed_ids : "";
    prelude += conditions.sub_groups ? true_sub_group_size : "";
    if (conditions.sub_group_size > 0) {
        prelude += fmt::format(
            "#undef __kernel\n#define kernel __kernel\n"
            "#define __kernel __kernel __attribute__((intel_reqd_sub_group_size({})))\n",
            conditions.sub_group_size);
    }
    return prelude.empty() ? "" : prelude + "#line 1\n";
}

bool offers_sub_group_size(const cl::Device& device, std::size_t lanes) {
    constexpr cl_device_info sizes_on_intel = 0x4108;  // From cl_intel_required_subgroup_size.
    std::vector<std::size_t> sizes;
    if (steps::has_extension(device, "cl_intel_required_subgroup_size")) {
        device.getInfo(sizes_on_intel, &sizes);
    }
    return std::ranges::count(sizes, lanes) > 0;
}

cl::CommandQueue default_device_queue([[maybe_unused]] const steps::Lab& lab) {
    cl::CommandQueue queue;
#ifdef CL_VERSION_3_0
    cl_uint bytes = 0;
    lab.device.getInfo(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, &bytes);
    const std::array<cl_queue_properties, 5> properties{
        CL_QUEUE_PROPERTIES,
        CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
        CL_QUEUE_SIZE, bytes, 0};
    cl_int status = CL_SUCCESS;
    queue =
        clCreateCommandQueueWithProperties(lab.context(), lab.device(), properties.data(), &status);
    steps::check(status, "clCreateCommandQueueWithProperties");
#endif
    return queue;
}

void require_group(const cl::Kernel& kernel, const cl::Device& device, const cl::NDRange& group) {
    const std::size_t size = group[0] * group[1];
    if (size > kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device)) {
        throw steps::Unsupported{
            fmt::format("It needs work-groups of {} work-items, and this device's are smaller "
                        "(CL_KERNEL_WORK_GROUP_SIZE).",
                        size)};
    }
}

/// Returns what went wrong, if the driver refused the launch or gave up on it.
std::string run_to_end(const cl::CommandQueue& queue, const cl::Kernel& kernel,
                       const Launch& launch) {
    cl::NDRange global = launch.global;
    for (std::size_t i = 0; i < global.dimensions(); ++i) {
        global.get()[i] = steps::round_up(global.get()[i], launch.group.get()[i]);
    }
    try {
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, global, launch.group);
        queue.finish();
    } catch (const cl::Error& error) {
        const steps::ErrorCode code = steps::explain(error.err());
        return fmt::format("Crash: the launch failed with {} ({}).\n{}", code.name, code.code,
                           code.hint);
    }
    return "";
}

}  // namespace

void KernelTrials::run(const Launch& launch, const Conditions& conditions) {
    if (!can_run(conditions)) {
        return;
    }
    if (kernel_() == nullptr || prelude_for(conditions) != prelude_) {
        build(conditions);
    }
    require_group(kernel_, lab_.device, launch.group);
    wait_for_simulator();
    session_.begin(
        launch.label + (conditions.reversed ? ", with the last work-item started first" : ""),
        conditions.device_enqueue ? seconds_to_build : seconds_to_run);

    std::map<cl_uint, GuardedBuffer> buffers;
    for (cl_uint i = 0; i < launch.arguments.size(); ++i) {
        const Argument& argument = launch.arguments[i];
        if (argument.is_buffer()) {
            buffers.try_emplace(i, lab_.context, lab_.queue, argument.bytes);
            kernel_.setArg(i, buffers.at(i).buffer());
        } else {
            kernel_.setArg(i, argument.bytes.size(), argument.bytes.data());
        }
    }
    session_.conclude({run_to_end(lab_.queue, kernel_, launch)});

    session_.watchdog.pause();  // The service may still be busy with its own trials.
    std::vector<std::string> problems;
    for (const auto& [index, buffer] : buffers) {
        const std::string name = kernel_.getArgInfo<CL_KERNEL_ARG_NAME>(index);
        problems.push_back(buffer.describe_damage(name));
        problems.push_back(describe_output(name, launch.arguments[index], buffer.read()));
    }
    session_.conclude(problems);
}

bool KernelTrials::can_run(const Conditions& conditions) const {
    // An answer that asks for a size of its own cannot be given another.
    const bool asks_itself = session_.answer.text.find("reqd_sub_group_size") != std::string::npos;
    return !conditions.needs_simulator() &&
           (conditions.sub_group_size == 0 ||
            (!asks_itself && offers_sub_group_size(lab_.device, conditions.sub_group_size)));
}

void KernelTrials::build(const Conditions& conditions) {
    session_.watchdog.begin("while it was being compiled", seconds_to_build);
    std::string options = "-cl-kernel-arg-info";
    if (conditions.device_enqueue || conditions.sub_groups) {
        session_.require_feature(conditions.device_enqueue ? steps::Feature::device_enqueue
                                                           : steps::Feature::sub_groups);
        options += session_.newer_language();
    }
    prelude_ = prelude_for(conditions);
    cl::Program program{lab_.context, prelude_ + session_.answer.text + '\n'};
    try {
        program.build(options.c_str());
    } catch (const cl::BuildError&) {
        session_.watchdog.pause();
        throw Mistake{
            fmt::format("The simulator's compiler accepts it, but the compiler of {} does not.\n{}",
                        session_.device_name, session_.describe_failed_build(program))};
    }
    kernel_ = cl::Kernel{program, session_.answer.name.c_str()};
    if (conditions.device_enqueue && device_queue_() == nullptr) {
        device_queue_ = default_device_queue(lab_);
    }
}

/// An endless kernel on a GPU can freeze the screen, so only a CPU runs beside the simulator.
void KernelTrials::wait_for_simulator() {
    session_.watchdog.pause();
    const bool is_cpu = lab_.device.getInfo<CL_DEVICE_TYPE>() == CL_DEVICE_TYPE_CPU;
    while (!is_cpu && !fs::exists(session_.mailbox.simulator_passed())) {
        rest(std::chrono::milliseconds{10});
    }
}

std::string KernelTrials::describe_output(const std::string& name, const Argument& argument,
                                          const Bytes& after) const {
    // Equal values need no judge, and so do not have to wait for the service.
    if (argument.decode == nullptr || argument.decode(after) == argument.expected) {
        return "";
    }
    return session_.ask({"output", name, argument.type, field_of(argument.bytes), field_of(after),
                         field_of(argument.expected), std::to_string(argument.cols),
                         fmt::to_string(argument.any_order), fmt::to_string(argument.tolerance)});
}

}  // namespace exercises
