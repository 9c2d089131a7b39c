#include "worker.hpp"

#include <memory>
#include <utility>

#include <fmt/format.h>
#include <steps/device.hpp>

#if BENCH_WITH_WORKERS
#include "child.hpp"
#include "support/process.hpp"
#endif

namespace bench {

#if BENCH_WITH_WORKERS

namespace {

struct Running {
    Running(const Worker& worker, std::size_t cores) : child{worker.command, cores} {}

    Child child;
    int runs_due = 0;
};

}  // namespace

void add_worker(Trial& trial, const Worker& worker, const Job& job) {
    if (!tools::is_installed(worker.command.front())) {
        trial.note_absent(worker.title, "there is no program " + worker.command.front());
        return;
    }
    const auto running = std::make_shared<Running>(worker, trial.cores());
    const cl::Device& device = trial.lab.device;
    const std::string greeting = running->child.ask(
        "device " + (steps::is_cpu(device) ? "cpu" : device.getInfo<CL_DEVICE_NAME>()));
    const std::string remark = greeting.substr(greeting.find(' ') + 1);
    if (!greeting.starts_with("ready ")) {
        trial.note_absent(worker.title, remark);
        return;
    }
    trial.note_version(worker.title, remark);

    job.write_inputs(running->child.folder());
    const std::string settings = running->child.ask("prepare " + job.words);
    running->child.ask("rest");
    const std::filesystem::path result = running->child.folder() / "result";

    // A whole batch of runs is one message, so that the time of the messages is lost in it.
    trial.add({.name = worker.row + (settings.empty() ? "" : "-" + settings),
               .poison = [result] { std::filesystem::remove(result); },
               .run = [running] { ++running->runs_due; },
               .wait =
                   [running] {
                       running->child.ask(
                           fmt::format("run {}", std::exchange(running->runs_due, 0)));
                   },
               .rest = [running] { running->child.ask("rest"); },
               .check =
                   [running, result, check = job.check] {
                       running->child.ask("save");
                       return check(read_array<float>(result));
                   }});
}

#else

void add_worker(Trial& trial, const Worker& worker, const Job& /*job*/) {
    trial.note_absent(worker.title, "the benchmark runs it only on Linux and macOS");
}

#endif

void add_pytorch(Trial& trial, const Job& job) {
    if (BENCH_WITH_PYTORCH == 0) {
        trial.note_absent("PyTorch", "left out of this build");
        return;
    }
    std::string python = steps::environment_variable("STEPS_BENCH_PYTHON");
    if (python.empty()) {
        python = std::filesystem::exists(BENCH_PYTHON) ? BENCH_PYTHON : "python3";
    }
    const std::string script = job.words.substr(0, job.words.find(' '));
    add_worker(trial,
               {.title = "PyTorch",
                .row = "pytorch",
                .command = {python, "-B", BENCH_SERVE_SCRIPT, script}},
               job);
}

}  // namespace bench
