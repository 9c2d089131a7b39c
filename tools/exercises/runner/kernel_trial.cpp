// A trial of a kernel answer: one launch, and all that can be wrong with it.
#include <algorithm>
#include <array>
#include <map>
#include <regex>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/sizes.hpp>

#include "runner/guarded_buffer.hpp"
#include "runner/kernel_build.hpp"
#include "runner/trials.hpp"
#include "support/oclgrind_log.hpp"

namespace exercises {
namespace {

constexpr int seconds_to_build = 60;
constexpr int seconds_to_run = 4;

/// In a smaller launch, a few elements at the edge are much of the work.
constexpr std::size_t enough_to_share = 64;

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

/// In elements.
std::size_t largest_buffer(const Launch& launch) {
    std::size_t most = 0;
    for (const Argument& argument : launch.arguments) {
        const std::size_t each =
            argument.type.ends_with("char*") ? 1 : (argument.type == "half*" ? 2 : 4);
        most = std::max(most, argument.bytes.size() / each);
    }
    return most;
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

std::string compare_output(const std::string& name, const Argument& argument, const Bytes& bytes) {
    if (argument.decode == nullptr) {
        return "";
    }
    Result result{
        name,          argument.decode(bytes), argument.expected, argument.decode(argument.bytes),
        argument.cols, argument.tolerance};
    if (argument.any_order) {
        result.name += ", sorted";
        std::sort(result.got.begin(), result.got.end());
        std::sort(result.expected.begin(), result.expected.end());
    }
    return describe_mismatch(result);
}

}  // namespace

void Trials::launch(const Launch& launch) {
    if (receiver_) {
        receiver_(launch, reversed_);
        return;
    }
    if (kernel_() == nullptr) {
        watchdog_.begin("while it was being compiled", seconds_to_build);
        Answer answer = answer_;
        answer.text.insert(0, prelude_.empty() ? "" : prelude_ + "#line 1\n");
        kernel_ = build_answer(*this, answer, build_options_, launch.arguments);
    }
    require_group(kernel_, device, launch.group);
    begin(launch.label + (reversed_ ? ", with the last work-item started first" : ""),
          device_queue_() == nullptr ? seconds_to_run : seconds_to_build);
    ran_a_kernel_ = true;

    std::map<cl_uint, GuardedBuffer> buffers;
    for (cl_uint i = 0; i < launch.arguments.size(); ++i) {
        const Argument& argument = launch.arguments[i];
        if (argument.is_buffer()) {
            // Oclgrind knows where a buffer ends, and would take a guard zone for a part of it.
            buffers.try_emplace(i, context, queue, argument.bytes, !is_simulated(mode_));
            kernel_.setArg(i, buffers.at(i).buffer());
        } else {
            kernel_.setArg(i, argument.bytes.size(), argument.bytes.data());
        }
    }
    conclude({run_to_end(queue, kernel_, launch)});
    take_counts();

    std::vector<std::string> problems{oclgrind_findings()};
    for (const auto& [index, buffer] : buffers) {
        const std::string name = kernel_.getArgInfo<CL_KERNEL_ARG_NAME>(index);
        problems.push_back(buffer.describe_damage(name));
        problems.push_back(compare_output(name, launch.arguments[index], buffer.read()));
    }
    conclude(problems);

    for (const auto& [pattern, complaint] : launch.rules) {
        require(std::regex_search(without_comments(answer_.text), std::regex{pattern}), complaint);
    }
    require_no_repeats();
    const std::size_t items = launch.global[0] * launch.global[1];
    if (launch.target || (items >= enough_to_share && largest_buffer(launch) >= items)) {
        const Target target = launch.target.value_or(Target{});
        require_shared_work(items, target.unevenness);
        if (launch.target) {
            require_target(target);
        }
    }
}

void Trials::reverse_order() {
    reversed_ = true;
    prelude_ += reversed_ids;
    kernel_ = cl::Kernel{};
}

bool Trials::choose_sub_group_size(std::size_t lanes) {
    constexpr cl_device_info sizes_on_intel = 0x4108;  // From cl_intel_required_subgroup_size.
    std::vector<std::size_t> sizes;
    if (steps::has_extension(device, "cl_intel_required_subgroup_size")) {
        device.getInfo(sizes_on_intel, &sizes);
    }
    if (std::ranges::count(sizes, lanes) == 0 ||
        without_comments(answer_.text).find("reqd_sub_group_size") != std::string::npos) {
        return false;
    }
    prelude_ += fmt::format(
        "#undef __kernel\n#define kernel __kernel\n"
        "#define __kernel __kernel __attribute__((intel_reqd_sub_group_size({})))\n",
        lanes);
    kernel_ = cl::Kernel{};
    return true;
}

void Trials::allow_device_enqueue() {
#ifdef CL_VERSION_3_0
    cl_uint bytes = 0;
    device.getInfo(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, &bytes);
    const std::array<cl_queue_properties, 5> properties{
        CL_QUEUE_PROPERTIES,
        CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
        CL_QUEUE_SIZE, bytes, 0};
    cl_int status = CL_SUCCESS;
    device_queue_ = cl::CommandQueue{
        clCreateCommandQueueWithProperties(context(), device(), properties.data(), &status)};
    steps::check(status, "clCreateCommandQueueWithProperties");
    allow_newer_language();
#endif
}

void Trials::allow_sub_groups() {
    allow_newer_language();
    prelude_ += true_sub_group_size;
}

void Trials::allow_newer_language() {
    build_options_ += fmt::format(" -cl-std=CL{}.0", steps::device_version(device).major_number);
}

}  // namespace exercises
