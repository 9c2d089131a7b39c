#include "trial.hpp"

#include <utility>

#include <steps/device.hpp>

#include "cuda.hpp"

namespace bench {

Trial::Trial(const cl::Device& on, const steps::Options& shared, const Size& sides,
             std::size_t rounds)
    : lab{cl::CommandQueue{cl::Context{on}, on}, shared.kernel_dir},
      seed{shared.seed},
      size{sides},
      rounds_{rounds} {}

std::string Trial::name_rung(std::string_view rung, bool is_best) {
    if (is_best) {
        outcome_.best_rung = rung;
    }
    return is_best ? "steps" : "steps-" + std::string{rung};
}

void Trial::add(Contender contender) {
    contenders_.push_back(std::move(contender));
}

void Trial::add_opencl(const std::string& name, const cl::Buffer& output, std::function<void()> run,
                       std::function<steps::Check()> check) {
    add({.name = name,
         .poison = [this, output] { steps::poison(lab.queue, output); },
         .run = std::move(run),
         .wait = [this] { lab.queue.finish(); },
         .check = std::move(check)});
}

void Trial::add_copy(const cl::Buffer& from, const cl::Buffer& to) {
    const std::size_t bytes = to.getInfo<CL_MEM_SIZE>();
    add_opencl(
        "copy", to, [this, from, to, bytes] { lab.queue.enqueueCopyBuffer(from, to, 0, 0, bytes); },
        [this, from, to, bytes] {
            std::vector<cl_uchar> expected = lab.download<cl_uchar>(from);
            expected.resize(bytes);
            return steps::compare(lab.download<cl_uchar>(to), expected);
        });
    contenders_.back().work = 2 * static_cast<double>(bytes);  // Each is read and written.
}

void Trial::note_version(const std::string& peer, const std::string& version) {
    outcome_.versions[peer] = version;
}

void Trial::note_absent(const std::string& name, const std::string& reason) {
    outcome_.absent[name] = reason;
}

bool Trial::use_cuda(const std::string& peer) {
    const std::string obstacle = cuda::select_device(lab.device.getInfo<CL_DEVICE_NAME>());
    if (!obstacle.empty()) {
        note_absent(peer, obstacle);
    }
    return obstacle.empty();
}

bool Trial::use_cpu(const std::string& peer) {
    const bool is_cpu = steps::is_cpu(lab.device);
    if (!is_cpu) {
        note_absent(peer, "it runs on the CPU, and this device is not one");
    }
    return is_cpu;
}

void Trial::race(double work) {
    const std::vector<Contender> contenders = std::exchange(contenders_, {});
    for (const Contender& contender : contenders) {
        if (const steps::Check check = verify(contender); !check.passed) {
            outcome_.wrong.push_back(contender.name + ": " + check.detail);
        }
    }
    if (!outcome_.wrong.empty()) {
        return;
    }
    const std::vector<double> ms = time_in_turns(contenders, rounds_);
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        const Contender& contender = contenders[i];
        outcome_.rows.push_back(
            {contender.name, ms[i], contender.work > 0 ? contender.work : work});
    }
}

}  // namespace bench
