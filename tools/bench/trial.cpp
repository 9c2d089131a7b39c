#include "trial.hpp"

#include <algorithm>
#include <utility>

#include <steps/device.hpp>

#include "cuda.hpp"

namespace bench {
namespace {

Contender on_queue(const steps::Lab& lab, const std::string& name, const cl::Buffer& output,
                   std::function<void()> run, std::function<steps::Check()> check) {
    return {.name = name,
            .poison = [&lab, output] { steps::poison(lab.queue, output); },
            .run = std::move(run),
            .wait = [&lab] { lab.queue.finish(); },
            .check = std::move(check)};
}

}  // namespace

Trial::Trial(const steps::Lab& on, std::uint32_t data_seed, const Size& sides, std::size_t rounds,
             Rungs entering)
    : lab{on}, seed{data_seed}, size{sides}, rungs{entering}, rounds_{rounds} {}

std::size_t Trial::cores() const {
    return lab.device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
}

bool Trial::has(std::string_view name) const {
    return std::any_of(contenders_.begin(), contenders_.end(),
                       [&](const Contender& contender) { return contender.name == name; });
}

void Trial::add(Contender contender) {
    contenders_.push_back(std::move(contender));
}

void Trial::add_opencl(const std::string& name, const cl::Buffer& output, std::function<void()> run,
                       std::function<steps::Check()> check) {
    add(on_queue(lab, name, output, std::move(run), std::move(check)));
}

void Trial::add_rung(std::string_view name, bool is_best, const cl::Buffer& output,
                     std::function<void()> run, std::function<steps::Check()> check) {
    add_rung(name, is_best, on_queue(lab, "", output, std::move(run), std::move(check)));
}

void Trial::add_rung(std::string_view name, bool is_best, Contender contender) {
    contender.name = is_best ? "steps" : "steps-" + std::string{name};
    if (is_best) {
        outcome_.best_rung = name;
    }
    if (is_best || rungs == Rungs::all) {
        add(std::move(contender));
    }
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
    const std::vector<double> ms = time_in_turns(contenders, rounds_, steps::is_cpu(lab.device));
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        const Contender& contender = contenders[i];
        outcome_.rows.push_back(
            {contender.name, ms[i], contender.work > 0 ? contender.work : work});
    }
}

}  // namespace bench
