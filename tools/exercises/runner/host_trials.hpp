// What a host exercise's check uses to put an answer on trial.
#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <string>
#include <typeinfo>
#include <vector>

#include <steps/lab.hpp>

#include "runner/session.hpp"
#include "runner/spy.hpp"
#include "runner/trials.hpp"

namespace exercises {

/// A trial is one call of the answer's function, with a spy on its OpenCL calls. Buffers from
/// upload() are for lending to it. Each way of running the answer throws Mistake if it is wrong.
class HostTrials : public TrialData, public steps::Lab {
public:
    explicit HostTrials(Session& session);

    /// Says that the device must have `feature`, and has kernels built for it. Call it first.
    void require_feature(steps::Feature feature);

    /// Builds a program, or one kernel of it, to hand to the answer.
    cl::Program build_program(const std::string& source);
    cl::Kernel build_kernel(const std::string& source, const char* name);

    /// The answer's function, which must have the type `Signature`.
    template <class Signature>
    Signature* function() {
        return reinterpret_cast<Signature*>(load_function(typeid(Signature)));
    }

    /// Runs `work`, which calls the answer and returns what is wrong with its result, or "".
    /// Failed calls, reads that nothing waited for, and leaks are mistakes too. So is a buffer of
    /// fewer than `elements` for a kernel that the check supplied.
    Calls attempt(const std::string& label, const std::function<std::string()>& work,
                  std::size_t elements = 0);

    /// An attempt in which `work` must return `expected`, and must have got it from the device.
    /// For 200 elements or more, its work-items must share the work.
    template <class Work, class T>
    Calls expect(const std::string& label, Work work, const std::vector<T>& expected,
                 std::size_t cols = 0) {
        const auto as_numbers = [&] {
            const std::vector<T> got = work();
            return Numbers(got.begin(), got.end());
        };
        return expect_numbers(label, as_numbers, Numbers(expected.begin(), expected.end()),
                              static_cast<double>(steps::poison_value<T>()), cols);
    }

    /// On the simulator, holds the kernels of the last attempt to `target`.
    void require_target(const Target& target) const;

    /// Says that the last attempt had `elements` to work on, which its work-items must share.
    void require_shared_work(std::size_t elements);

    /// Throws Mistake with `complaint` unless `holds`.
    static void require(bool holds, const std::string& complaint);

    /// What was found right.
    std::string summary() const;

private:
    bool is_simulated() const { return session_.where == Where::simulator; }
    Spy& new_spy(Orders orders);
    std::string first_mistake(const Spy& spy) const;
    void judge_costs(const std::vector<std::string_view>& request) const;
    Calls expect_numbers(const std::string& label, const std::function<Numbers()>& work,
                         const Numbers& expected, double poison, std::size_t cols);
    Numbers run_without_kernels(const std::function<Numbers()>& work,
                                const std::vector<Bytes>& contents);
    void* load_function(const std::type_info& type);

    Session& session_;
    std::vector<cl::Program> lent_programs_;
    std::vector<cl::Kernel> lent_kernels_;
    std::vector<cl::Buffer> lent_buffers_;
    std::list<Spy> spies_;  ///< Kept, since a command that nothing waited for may use their memory.
    std::string build_options_ = "-cl-kernel-arg-info";
    bool ran_a_kernel_ = false;
    bool judged_sharing_ = false;
};

}  // namespace exercises
