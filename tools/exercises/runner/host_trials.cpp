#include "runner/host_trials.hpp"

#include <fmt/format.h>
#include <steps/error.hpp>

#include "runner/export.hpp"
#include "shared/support.hpp"

namespace exercises {
namespace {

/// This includes the time that the driver takes to build the answer's kernels.
constexpr int seconds_for_host = 30;

constexpr std::size_t elements_to_share = 200;

std::string describe_exception() {
    try {
        throw;
    } catch (const cl::Error& error) {
        return describe_failed_call(error.what(), error.err());
    } catch (const std::exception& error) {
        return "It threw an exception:\n" + excerpt(error.what(), 12);
    } catch (...) {
        return "It threw something that is not a std::exception.";
    }
}

}  // namespace

HostTrials::HostTrials(Session& session)
    : TrialData{session.where}, Lab{session.device}, session_{session} {
    set_allocator([this](std::size_t bytes, std::string_view /*name*/) {
        return lent_buffers_.emplace_back(context, CL_MEM_READ_WRITE, bytes);
    });
}

void HostTrials::require_feature(steps::Feature feature) {
    session_.require_feature(feature);
    build_options_ += session_.newer_language();
}

cl::Program HostTrials::build_program(const std::string& source) {
    return lent_programs_.emplace_back(build({{"check.cpp", source}}, build_options_));
}

cl::Kernel HostTrials::build_kernel(const std::string& source, const char* name) {
    return lent_kernels_.emplace_back(build_program(source), name);
}

Spy& HostTrials::new_spy(Orders orders) {
    std::vector<void*> objects{context(), queue()};
    for (const cl::Program& program : lent_programs_) {
        objects.push_back(program());
    }
    for (const cl::Kernel& kernel : lent_kernels_) {
        objects.push_back(kernel());
    }
    for (const cl::Buffer& buffer : lent_buffers_) {
        objects.push_back(buffer());
    }
    orders.simulated = is_simulated();
    return spies_.emplace_back(session_.answer, objects, orders);
}

void* HostTrials::load_function(const std::type_info& type) {
    session_.watchdog.begin("while it was being loaded", seconds_for_host);
    void* entry_point = nullptr;
    try {
        entry_point = load_symbol(session_.mailbox.compiled_answer(), "steps_answer");
    } catch (const std::runtime_error& error) {
        throw Mistake{"It does not link: it uses something that is declared but never defined.\n" +
                      excerpt(error.what(), 2)};
    }
    const char* found_type = nullptr;
    void* function = reinterpret_cast<void* (*)(const char**)>(entry_point)(&found_type);
    if (std::string{found_type} != type.name()) {
        throw Mistake{
            session_.ask({"wrong-signature", "the types of its parameters or its result differ"})};
    }
    return function;
}

Calls HostTrials::attempt(const std::string& label, const std::function<std::string()>& work,
                          std::size_t elements) {
    session_.begin(label, seconds_for_host);
    Spy& spy = new_spy({.elements = elements});
    std::string complaint;
    try {
        const Spy::Watching watching{spy};
        complaint = work();
    } catch (const simulator::Refused&) {
        throw;
    } catch (...) {
        complaint = describe_exception();
    }
    spy.before_call();
    // After an endless kernel or a refusal this fails, and the service says why.
    const cl_int finished = clFinish(queue());
    ran_a_kernel_ = ran_a_kernel_ || spy.calls().launches > 0;
    const std::string faults =
        is_simulated() ? session_.ask({"faults", label, fmt::to_string(spy.launched_lent_kernel()),
                                       fmt::to_string(complaint.empty())})
                       : "";

    // One mistake leads to others, so only the earliest kind is shown.
    const auto conclude = [&](const std::vector<std::string>& problems) {
        session_.conclude(problems, ran_a_kernel_);
    };
    if (const std::string mistake = first_mistake(spy); !mistake.empty()) {
        conclude({faults, mistake});
    }
    if (!faults.empty() || !complaint.empty()) {
        conclude({faults, complaint, spy.clues()});
    }
    conclude({finished == CL_SUCCESS ? "" : describe_failed_call("clFinish", finished)});
    conclude({spy.unfinished_business()});
    conclude({spy.leaks()});
    return spy.calls();
}

std::string HostTrials::first_mistake(const Spy& spy) const {
    if (spy.failed_build()() != nullptr) {
        return session_.describe_failed_build(spy.failed_build());
    }
    const std::string taken =
        spy.missing_kernel().empty() ? "" : session_.ask({"name-taken", spy.missing_kernel()});
    return taken.empty() ? spy.first_mistake() : taken;
}

Calls HostTrials::expect_numbers(const std::string& label, const std::function<Numbers()>& work,
                                 const Numbers& expected, double poison, std::size_t cols) {
    const bool tests_origin = !is_simulated() && session_.trials() == 0;
    std::vector<Bytes> contents;
    for (std::size_t i = 0; tests_origin && i < lent_buffers_.size(); ++i) {
        contents.push_back(download<cl_uchar>(lent_buffers_[i]));
    }
    const auto compare = [&] {
        const Numbers got = work();
        return session_.ask({"result", field_of(got), field_of(expected), fmt::to_string(poison),
                             std::to_string(cols)});
    };
    Calls calls = attempt(label, compare, expected.size());

    const std::string from_host = "The values are right, but they did not come from the device. ";
    require(calls.launches > 0 && calls.reads > 0,
            from_host + "Launch a kernel, and read its result.");
    if (tests_origin) {
        const Numbers got = run_without_kernels(work, contents);
        std::size_t right = 0;
        for (std::size_t i = 0; i < std::min(got.size(), expected.size()); ++i) {
            right += got[i] == expected[i] ? 1 : 0;
        }
        require(2 * right <= expected.size(),
                from_host +
                    "They are still right when the checker skips every launch.\nWhat the function "
                    "returns must be what the device computed.");
    }
    judge_costs({"repeats"});
    if (expected.size() >= elements_to_share) {
        require_shared_work(expected.size());
    }
    return calls;
}

/// Puts `contents` back in the lent buffers first. Returns nothing if the answer throws.
Numbers HostTrials::run_without_kernels(const std::function<Numbers()>& work,
                                        const std::vector<Bytes>& contents) {
    session_.watchdog.begin("in a trial in which its launches did nothing", seconds_for_host);
    for (std::size_t i = 0; i < contents.size(); ++i) {
        queue.enqueueWriteBuffer(lent_buffers_[i], CL_TRUE, 0, contents[i].size(),
                                 contents[i].data());
    }
    try {
        const Spy::Watching watching{new_spy({.skip_kernels = true})};
        return work();
    } catch (...) {
        return {};  // An answer may check the device's result, and refuse a wrong one.
    }
}

void HostTrials::require_target(const Target& target) const {
    judge_costs({"target", json_of(target)});
}

void HostTrials::require_shared_work(std::size_t elements) {
    judge_costs({"sharing", std::to_string(elements)});
    judged_sharing_ = true;
}

void HostTrials::judge_costs(const std::vector<std::string_view>& request) const {
    if (const std::string mistake = is_simulated() ? session_.ask(request) : ""; !mistake.empty()) {
        throw Mistake{mistake};
    }
}

void HostTrials::require(bool holds, const std::string& complaint) {
    if (!holds) {
        throw Mistake{complaint + '\n'};
    }
}

std::string HostTrials::summary() const {
    if (!is_simulated() || !ran_a_kernel_) {
        return session_.summary();
    }
    if (!judged_sharing_) {
        throw std::logic_error{"no trial of " + session_.answer.name +
                               " is large enough to be parallel"};
    }
    return session_.summary() + session_.ask({"summary"});
}

}  // namespace exercises
