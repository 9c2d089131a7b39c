#include "runner/kernel_trials.hpp"

#include <algorithm>
#include <array>
#include <variant>
#include <vector>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/sizes.hpp>

#include "internal/pocl.hpp"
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

/// The simulator has run the plan, so on a device it is a function that nothing calls.
constexpr const char* idle_plan =
    "#define launch(...) ((void)0)\n#define range(...) 0\n#define create_buffer(bytes) "
    "((__global void*)0)\n";

/// The macros that stand before the answer.
std::string prelude_for(const Launch& launch, const Conditions& conditions) {
    std::string prelude = conditions.reversed ? reversed_ids : "";
    prelude += launch.is_planned() ? idle_plan : "";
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

/// True for the trials of sub-groups in which a right answer would fail. If PoCL is asked for a
/// size of sub-group, it gives wrong results unless that size divides the work-group's.
bool breaks_driver(const cl::Device& device, const Launch& launch, std::size_t lanes) {
    const std::size_t group = launch.group[0];
    return (steps::is_pocl_device(device) && lanes > 0 && group % lanes != 0) ||
           (group == 1 && steps::crashes_on_sub_group_of_one(device));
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
    const std::size_t size = group[0] * group[1] * group[2];
    if (size > kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device)) {
        throw steps::Unsupported{
            fmt::format("It needs work-groups of {} work-items, and this device's are smaller "
                        "(CL_KERNEL_WORK_GROUP_SIZE).",
                        size)};
    }
    const std::vector<std::size_t> longest = device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
    for (std::size_t i = 0; i < group.dimensions(); ++i) {
        if (group[i] > longest.at(i)) {
            throw steps::Unsupported{
                fmt::format("It needs work-groups with a size of {} in dimension {}, and this "
                            "device allows {} (CL_DEVICE_MAX_WORK_ITEM_SIZES).",
                            group[i], i, longest[i])};
        }
    }
}

Plan single_launch(const cl::Program& program, const std::string& name, const Launch& launch) {
    const cl::Kernel kernel{program, name.c_str()};
    Plan plan;
    PlannedLaunch only{name, launch.global, launch.group, {}};
    for (std::size_t i = 0; i < only.global.dimensions(); ++i) {
        only.global.get()[i] = steps::round_up(launch.global.get()[i], launch.group.get()[i]);
    }
    std::size_t buffers = 0;
    for (cl_uint i = 0; i < launch.arguments.size(); ++i) {
        plan.names.push_back(kernel.getArgInfo<CL_KERNEL_ARG_NAME>(i));
        if (launch.arguments[i].is_buffer()) {
            only.arguments.emplace_back(buffers++);
        } else {
            only.arguments.emplace_back(launch.arguments[i].bytes);
        }
    }
    plan.launches.push_back(only);
    return plan;
}

cl::Kernel kernel_for(const cl::Program& program, const PlannedLaunch& launch,
                      const std::vector<GuardedBuffer>& buffers) {
    cl::Kernel kernel{program, launch.kernel.c_str()};
    for (cl_uint i = 0; i < launch.arguments.size(); ++i) {
        if (const Bytes* bytes = std::get_if<Bytes>(&launch.arguments[i])) {
            kernel.setArg(i, bytes->size(), bytes->data());
        } else {
            kernel.setArg(i, buffers.at(std::get<std::size_t>(launch.arguments[i])).buffer());
        }
    }
    return kernel;
}

/// Returns what went wrong, if the driver refused the launch or gave up on it.
std::string run_to_end(const cl::CommandQueue& queue, const cl::Kernel& kernel,
                       const PlannedLaunch& launch) {
    try {
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, launch.global, launch.group);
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
    if (!can_run(launch, conditions)) {
        return;
    }
    const std::string prelude = prelude_for(launch, conditions);
    if (program_() == nullptr || prelude != prelude_) {
        build(prelude, conditions);
    }
    const Plan plan = plan_of(launch);
    session_.begin(
        launch.label + (conditions.reversed ? ", with the last work-item started first" : ""),
        conditions.device_enqueue || launch.is_planned() ? seconds_to_build : seconds_to_run);

    std::vector<GuardedBuffer> buffers;
    for (const Argument& argument : launch.arguments) {
        if (argument.is_buffer()) {
            buffers.emplace_back(lab_.context, lab_.queue, argument.bytes);
        }
    }
    for (const std::size_t bytes : plan.created) {
        buffers.emplace_back(lab_.context, lab_.queue, steps::poisoned<cl_uchar>(bytes));
    }
    for (const PlannedLaunch& planned : plan.launches) {
        session_.conclude(
            {run_to_end(lab_.queue, kernel_for(program_, planned, buffers), planned)});
    }

    session_.watchdog.pause();  // The service may still be busy with its own trials.
    std::vector<std::string> problems;
    auto buffer = buffers.begin();
    for (std::size_t i = 0; i < launch.arguments.size(); ++i) {
        if (launch.arguments[i].is_buffer()) {
            const std::string& name = plan.names.at(i);
            problems.push_back(buffer->describe_damage(name));
            problems.push_back(describe_output(name, launch.arguments[i], buffer->read()));
            ++buffer;
        }
    }
    for (; buffer != buffers.end(); ++buffer) {
        problems.push_back(buffer->describe_damage("a buffer from create_buffer"));
    }
    session_.conclude(problems);
}

/// Returns when the launches may start. An exercise with no plan has only the check's one launch.
Plan KernelTrials::plan_of(const Launch& launch) {
    const auto require_groups = [&](const Plan& plan) {
        for (const PlannedLaunch& planned : plan.launches) {
            require_group({program_, planned.kernel.c_str()}, lab_.device, planned.group);
        }
        return plan;
    };
    if (launch.is_planned()) {
        wait_for_simulator(true);
        return require_groups(ask_for_plan(session_, launch.arguments));
    }
    Plan plan = require_groups(single_launch(program_, session_.answer.name, launch));
    wait_for_simulator(false);
    return plan;
}

bool KernelTrials::can_run(const Launch& launch, const Conditions& conditions) const {
    if (conditions.sub_groups && breaks_driver(lab_.device, launch, conditions.sub_group_size)) {
        return false;
    }
    // An answer that asks for a size of its own cannot be given another.
    const bool asks_itself = session_.answer.text.find("reqd_sub_group_size") != std::string::npos;
    return !conditions.needs_simulator() &&
           (conditions.sub_group_size == 0 ||
            (!asks_itself && offers_sub_group_size(lab_.device, conditions.sub_group_size)));
}

void KernelTrials::build(const std::string& prelude, const Conditions& conditions) {
    session_.watchdog.begin("while it was being compiled", seconds_to_build);
    std::string options = "-cl-kernel-arg-info";
    if (conditions.device_enqueue || conditions.sub_groups) {
        session_.require_feature(conditions.device_enqueue ? steps::Feature::device_enqueue
                                                           : steps::Feature::sub_groups);
        options += session_.newer_language();
    }
    prelude_ = prelude;
    cl::Program program{lab_.context, prelude_ + session_.answer.text + '\n'};
    try {
        program.build(options.c_str());
    } catch (const cl::BuildError&) {
        session_.watchdog.pause();
        throw Mistake{
            fmt::format("The simulator's compiler accepts it, but the compiler of {} does not.\n{}",
                        session_.device_name, session_.describe_failed_build(program))};
    }
    program_ = program;
    if (conditions.device_enqueue && device_queue_() == nullptr) {
        device_queue_ = default_device_queue(lab_);
    }
}

/// An endless kernel on a GPU can freeze the screen, so only a CPU runs beside the simulator.
void KernelTrials::wait_for_simulator(bool even_on_cpu) {
    session_.watchdog.pause();
    const bool is_cpu = lab_.device.getInfo<CL_DEVICE_TYPE>() == CL_DEVICE_TYPE_CPU;
    while ((even_on_cpu || !is_cpu) && !fs::exists(session_.mailbox.simulator_passed())) {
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
