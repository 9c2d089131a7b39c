// A trial of a host answer: one call of its function, with a spy on its OpenCL calls.
#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/program.hpp>

#include "runner/trials.hpp"
#include "shared/support.hpp"

namespace exercises {
namespace {

/// Longer than a kernel gets, since a host answer may build a program.
constexpr int seconds_for_host = 10;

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

cl::Program Trials::build(const std::string& source) {
    return lent_programs_.emplace_back(
        steps::build_program(context, {{"check.cpp", source}}, {}, build_options_));
}

cl::Kernel Trials::build_kernel(const std::string& source, const char* name) {
    return lent_kernels_.emplace_back(build(source), name);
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

Calls Trials::attempt(const std::string& label, const std::function<std::string()>& work) {
    begin(label, seconds_for_host);
    Spy spy{answer_, lent_objects()};
    std::string complaint;
    try {
        const Spy::Scope watching{&spy};
        complaint = work();
    } catch (...) {
        complaint = describe_exception();
    }
    queue.finish();
    ran_a_kernel_ = ran_a_kernel_ || spy.calls().launches > 0;

    // One mistake leads to others, so only the earliest kind is shown.
    conclude(label, {spy.first_mistake()});
    const std::string findings = oclgrind_findings();
    if (!findings.empty() || !complaint.empty()) {
        conclude(label, {findings, complaint, spy.clues()});
    }
    conclude(label, {spy.unfinished_business()});
    if (!simulated_) {  // Oclgrind retains objects through the calls that the spy counts.
        conclude(label, {spy.leaks()});
    }
    return spy.calls();
}

}  // namespace exercises
