// A trial of a host answer: one call of its function, with a spy on its OpenCL calls.
#include <fmt/format.h>
#include <steps/error.hpp>

#include "internal/kernel_cache.hpp"
#include "runner/trials.hpp"
#include "shared/support.hpp"

namespace exercises {
namespace {

/// Longer than a kernel gets, since a host answer may build a program.
constexpr int seconds_for_host = 10;

constexpr std::size_t elements_to_share = 200;

std::string describe_exception() {
    try {
        throw;
    } catch (const cl::Error& error) {
        return describe_failed_call(error.what(), error.err());
    } catch (const std::exception& error) {
        return "It threw an exception:\n" + excerpt(error.what(), 12);
    } catch (...) {
        return "It threw something that is no std::exception.";
    }
}

}  // namespace

cl::Program Trials::build_program(const std::string& source) {
    return lent_programs_.emplace_back(build({{"check.cpp", source}}, build_options_));
}

cl::Kernel Trials::build_kernel(const std::string& source, const char* name) {
    return lent_kernels_.emplace_back(build_program(source), name);
}

std::vector<void*> Trials::lent_objects() const {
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
    return objects;
}

void* Trials::load_function(const std::type_info& type) {
    watchdog_.begin("while it was being loaded", seconds_for_host);
    void* entry_point = nullptr;
    try {
        entry_point = load_symbol(mailbox_.compiled_answer(), "steps_answer");
    } catch (const std::runtime_error& error) {
        throw Mistake{"It does not link: it uses something that is declared but never defined.\n" +
                      excerpt(error.what(), 2)};
    }
    const char* found_type = nullptr;
    void* function = reinterpret_cast<void* (*)(const char**)>(entry_point)(&found_type);
    if (std::string{found_type} != type.name()) {
        throw Mistake{answer_.wrong_signature("the types of its parameters or its result differ")};
    }
    return function;
}

Calls Trials::attempt(const std::string& label, const std::function<std::string()>& work,
                      std::size_t elements) {
    begin(label, seconds_for_host);
    Spy spy{answer_, lent_objects(), {.elements = elements}};
    std::string complaint;
    try {
        const Spy::Scope watching{&spy};
        complaint = work();
    } catch (...) {
        complaint = describe_exception();
    }
    spy.before_call();
    queue.finish();
    take_counts();
    ran_a_kernel_ = ran_a_kernel_ || spy.calls().launches > 0;

    if (!spy.failed_build_log().empty()) {
        steps::require_compiler(device, spy.failed_build_log());
    }
    // One mistake leads to others, so only the earliest kind is shown.
    conclude({spy.first_mistake()});
    std::string findings = oclgrind_findings();
    if (!findings.empty() && spy.launched_lent_kernel()) {
        // Its advice is for the author of the kernel. The first two lines say what happened.
        const std::vector<std::string> lines = lines_of(findings + '\n');
        findings =
            lines[0] + '\n' + lines[1] +
            "\nThe kernel is the checker's, and is right. Look at what the host gives it: the "
            "range, the other arguments, and each buffer's size, layout and flags.";
    }
    if (!findings.empty() || !complaint.empty()) {
        conclude({findings, complaint, spy.clues()});
    }
    conclude({spy.unfinished_business()});
    if (!is_simulated(mode_)) {  // Oclgrind retains objects through the calls that the spy counts.
        conclude({spy.leaks()});
    }
    return spy.calls();
}

Calls Trials::expect_numbers(const std::string& label, const std::function<Numbers()>& work,
                             Result result) {
    const bool tests_origin = !is_simulated(mode_) && trials_ == 0;
    std::vector<Bytes> contents;
    for (std::size_t i = 0; tests_origin && i < lent_buffers_.size(); ++i) {
        contents.push_back(download<cl_uchar>(lent_buffers_[i]));
    }
    const auto compare = [&] {
        result.got = work();
        return describe_mismatch(result);
    };
    Calls calls = attempt(label, compare, result.expected.size());

    const std::string from_host = "The values are right, but they did not come from the device. ";
    require(calls.launches > 0 && calls.reads > 0,
            from_host + "Launch a kernel, and read its result.");
    if (tests_origin) {
        const Numbers got = run_without_kernels(work, contents);
        std::size_t right = 0;
        for (std::size_t i = 0; i < std::min(got.size(), result.expected.size()); ++i) {
            right += got[i] == result.expected[i] ? 1 : 0;
        }
        require(2 * right <= result.expected.size(),
                from_host +
                    "They are still right when the checker skips every launch.\nWhat the function "
                    "returns must be what the device computed.");
    }
    require_no_repeats();
    if (result.expected.size() >= elements_to_share) {
        require_shared_work(result.expected.size());
    }
    return calls;
}

/// Puts `contents` back in the lent buffers first. Returns nothing if the answer throws.
Numbers Trials::run_without_kernels(const std::function<Numbers()>& work,
                                    const std::vector<Bytes>& contents) {
    watchdog_.begin("in a trial in which its launches did nothing", seconds_for_host);
    for (std::size_t i = 0; i < contents.size(); ++i) {
        queue.enqueueWriteBuffer(lent_buffers_[i], CL_TRUE, 0, contents[i].size(),
                                 contents[i].data());
    }
    Spy spy{answer_, lent_objects(), {.skip_kernels = true}};
    try {
        const Spy::Scope watching{&spy};
        return work();
    } catch (...) {
        return {};  // An answer may check the device's result, and refuse a wrong one.
    }
}

}  // namespace exercises
