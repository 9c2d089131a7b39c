// Peers in processes of their own, with shell scripts as stand-ins, and the judge of their tokens.
#include "worker.hpp"

#include <array>
#include <csignal>

#include <sys/wait.h>
#include <unistd.h>
#include <steps/device.hpp>

#include "23_language_model/reference.hpp"
#include "cases/language_model/judge.hpp"
#include "child.hpp"
#include "report.hpp"
#include "support/test.hpp"

using namespace steps::test;
using namespace bench;

namespace {

/// Its result is its input, if it has run, and `change` is a command that comes after that.
Worker copier(const std::string& change = "true") {
    return {"Copier",
            "copier",
            {"sh", "-c",
             R"(cd "$TMPDIR"; read device; echo "ready 1.0, $OMP_NUM_THREADS threads" >&0
                read job; echo quick >&0
                while read word runs; do
                    echo "a library's chatter"
                    case $word in run) cp input output ;; save) cp output result; )" +
                 change + " ;; esac; echo >&0; done"}};
}

Outcome race(const Worker& worker) {
    const std::vector<float> values{1, 2, 3};
    Trial trial{steps::Lab{steps::choose_device()}, 1, {1}, 1};
    add_worker(trial, worker,
               {.words = "copy",
                .write_inputs = [&](const auto& folder) { write_array(folder / "input", values); },
                .check =
                    [&](const auto& result) {
                        return steps::Check{result == values, ""};
                    }});
    trial.race(1);
    return trial.outcome();
}

}  // namespace

TEST_CASE("a worker is timed under its settings and only if its result is right") {
    const Outcome outcome = race(copier());
    REQUIRE(outcome.rows.size() == 1);
    CHECK(outcome.rows[0].implementation == "copier-quick");
    const auto cores = steps::choose_device().getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    CHECK(outcome.versions.at("Copier") == "1.0, " + std::to_string(cores) + " threads");

    CHECK(race(copier("echo abc >>result")).wrong.size() == 1);
    CHECK(race(copier("rm result")).wrong.size() == 1);
}

TEST_CASE("a worker that cannot run is absent and one that ends is an error") {
    const std::string notes = absences({.outcome = race({"Lost", "lost", {"no-such-program"}})});
    CHECK(contains(notes, "Lost is absent: there is no program no-such-program"));
    CHECK(contains(notes, "docs/benchmark.md"));
    const Worker unable{"Unable", "unable", {"sh", "-c", "read device; echo absent no module >&0"}};
    CHECK(race(unable).absent.at("Unable") == "no module");
    CHECK_THROWS_WITH_AS(race(copier("echo out of memory; exit")),
                         doctest::Contains("out of memory"), steps::EnvironmentError);
}

TEST_CASE("a busy worker and its children and its folder go even if the benchmark is killed") {
    const ScratchDir folder;
    for (const bool killed : {false, true}) {
        std::array<int, 2> ends{};  // Every process inherits the pipe, so it closes with the last.
        REQUIRE(pipe(ends.data()) == 0);
        const pid_t benchmark = fork();
        if (benchmark == 0) {
            setenv("TMPDIR", folder.text().c_str(), 1);
            {
                const Child child{{"sh", "-c", "sleep 1000 & read x; echo >&0; sleep 1000"}, 1};
                child.ask("start");
                if (killed) {
                    raise(SIGKILL);
                }
            }
            _exit(0);
        }
        close(ends[1]);
        char byte = 0;
        CHECK(read(ends[0], &byte, 1) == 0);
        close(ends[0]);
        int status = 0;
        waitpid(benchmark, &status, 0);
        CHECK(WIFSIGNALED(status) == killed);
        CHECK(std::filesystem::is_empty(folder.path()));
    }
}

TEST_CASE("the judge of a language model takes only the tokens and logits of that model") {
    using namespace language_model;
    const model::Task task{{7}, 5};
    const Model right = seeded_model(tiny_config, 1);
    const Model other = seeded_model(tiny_config, 2);
    Reference judge_runs{right, Bits::sixteen, task.length()};
    model::Judge judge{judge_runs, task};

    Reference contender{right, Bits::sixteen, task.length()};
    const model::Tokens written = task.run(contender);
    const std::vector<float> logits = contender.logits();
    CHECK(judge.check(written, logits).passed);
    CHECK_FALSE(judge.check({written.begin() + 1, written.end()}, logits).passed);
    for (const std::size_t i : {3, 4}) {
        model::Tokens changed = written;
        changed[i] ^= 1U;
        CHECK_FALSE(judge.check(changed, logits).passed);
    }
    Reference stranger{other, Bits::sixteen, task.length()};
    const model::Tokens nonsense = task.run(stranger);
    CHECK_FALSE(judge.check(nonsense, stranger.logits()).passed);
}
