// One case at one size: what a case's code is given, and what it hands back.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <steps/lab.hpp>

#include "case.hpp"
#include "measure.hpp"

namespace bench {

/// One contender's time.
struct Row {
    std::string implementation;
    double ms = 0;
    double work = 0;  ///< The bytes, the operations or the tokens of one run.
};

/// What a trial found.
struct Outcome {
    std::vector<Row> rows;           ///< Empty if a result was wrong.
    std::string best_rung;           ///< The installed call, or the rung, that the row `steps` is.
    std::vector<std::string> wrong;  ///< Each wrong result, described.
    std::map<std::string, std::string> versions;  ///< By peer.
    std::map<std::string, std::string> absent;    ///< Why each did not run.
};

/// Whether all our rungs enter a trial, or only the row `steps`.
enum class Rungs { all, best };

class Trial {
public:
    Trial(const steps::Lab& on, std::uint32_t data_seed, const Size& sides, std::size_t rounds,
          Rungs entering = Rungs::all);

    const steps::Lab lab;
    const std::uint32_t seed;
    const Size size;
    const Rungs rungs;
    bool tiny_model = false;  ///< Whether the language model is the tiny one.

    /// The device's compute units. A peer on the CPU gets as many threads.
    std::size_t cores() const;

    /// True if a contender of this name has entered.
    bool has(std::string_view name) const;

    /// How many contenders have entered.
    std::size_t contenders() const { return contenders_.size(); }

    /// Enters a contender. All that it refers to must live until race() returns.
    void add(Contender contender);

    /// Enters a contender that enqueues on the lab's queue, and leaves its result in `output`.
    void add_opencl(const std::string& name, const cl::Buffer& output, std::function<void()> run,
                    std::function<steps::Check()> check);

    /// The same for our own code. With `is_best` it is the row `steps`: the installed call, named
    /// like `steps::matmul`, or the fastest rung where there is no such call. Any other rung is the
    /// row `steps-NAME`, and enters only if the trial takes all rungs.
    void add_rung(std::string_view name, bool is_best, const cl::Buffer& output,
                  std::function<void()> run, std::function<steps::Check()> check);

    /// The same for code of ours whose result is not one buffer. This gives `contender` its name.
    void add_rung(std::string_view name, bool is_best, Contender contender);

    /// Enters `copy`: the driver's own copy of the start of `from` over the whole of `to`.
    void add_copy(const cl::Buffer& from, const cl::Buffer& to);

    /// Records a peer's version, and any setting that bears on its speed.
    void note_version(const std::string& peer, const std::string& version);

    /// Records that `name` does not run, and why.
    void note_absent(const std::string& name, const std::string& reason = "not installed");

    /// True if CUDA now computes on this trial's device. If not, notes `peer` as absent.
    bool use_cuda(const std::string& peer);

    /// True if the device is the CPU, where a host library runs. If not, notes `peer` as absent.
    bool use_cpu(const std::string& peer);

    /// Verifies every contender and, if all are right, times them. `work` is the bytes, the
    /// operations or the tokens of one run. The contenders are then released.
    void race(double work);

    const Outcome& outcome() const { return outcome_; }

private:
    std::size_t rounds_;
    std::vector<Contender> contenders_;
    Outcome outcome_;
};

}  // namespace bench
