// The inspector's command line, exit codes and limits.
#include "inspect/inspector.hpp"

namespace {

using namespace steps::test;

/// A folder with k.cl, and an older report that a failed run must leave alone.
struct Project : ScratchDir {
    explicit Project(const std::string& body = "out[i] = i;") {
        write_file(path() / "k.cl", kernel_with(body));
        write_file(path() / "old.csv", "old");
    }

    Run inspect(const Words& options, const Words& command = probe_command("k.cl")) const {
        return run_program("inspect", join(join(options, {"--"}), command), {.directory = path()});
    }

    void check_refusal(const Words& command, int exit_code, const std::string& text) const {
        check_refuses(inspect({"--csv", "old.csv"}, command), exit_code, text);
        CHECK(read_file(path() / "old.csv") == "old");
    }
};

TEST_CASE("without Node it exits 77 and still gives help") {
    const Setting without{.environment = {"PATH=/no/such/folder"}};
    check_refuses(run_program("inspect", {"--", "true"}, without), 77, "Node.js 18");
    const Run help = run_program("inspect", {"--help"}, without);
    CHECK(help.exit_code == 0);
    CHECK(contains(help.out, "--warp"));
}

TEST_CASE("bad usage exits 2") {
    check_refuses(run_program("inspect"), 2, "PROGRAM");
    check_refuses(run_program("inspect", {"--wrap", "8", "--", "true"}), 2, "--wrap");
    for (const char* warp : {"0", "65", "-1", "abc", "8x"}) {
        check_refuses(run_program("inspect", {"--warp", warp, "--", "true"}), 2, "--warp");
    }
}

TEST_CASE("a report that cannot be written is refused before the program runs") {
    NEEDS_INSPECTOR();
    const Run run = Project{}.inspect({"--csv", "no/such/folder.csv"});
    check_refuses(run, 2, "no/such");
    CHECK(run.out.empty());
}

TEST_CASE("a run with no kernel says why and keeps the old report") {
    NEEDS_INSPECTOR();
    Project{}.check_refusal({"no-such-program"}, 2, "there is no program \"no-such-program\"");
    Project{}.check_refusal({"true"}, 2, "ran no kernel");
    Project{"typo"}.check_refusal(probe_command("k.cl"), 3, "exited with code 3 before it ran");
}

TEST_CASE("a program that fails after its kernel gets a report and a FAIL") {
    NEEDS_INSPECTOR();
    const auto ending_with = [](const std::string& ending) {
        return Project{}.inspect(
            {}, join({"sh", "-c", "\"$@\"; " + ending, "sh"}, probe_command("k.cl")));
    };
    check_fails(ending_with("exit 42"), "exited with code 42");
    check_fails(ending_with("kill -KILL $$"), "global-store");
    CHECK(ending_with("exit 77").exit_code == 77);
}

TEST_CASE("estimates are written for the GPU that is named") {
    NEEDS_INSPECTOR();
    const Project project{"out[i] = in[i];"};
    const Words copy = probe_command("k.cl", {"4096", "256"});
    check_passes(project.inspect({"--estimates", "a.csv"}, copy), "Estimate for an H200");
    CHECK(read_file(project.path() / "a.csv") ==
          "kernel,us_per_million_items,bound,us_per_launch,warps_in_unit\n"
          "k,2.3,starting groups,5,64\n");
    check_passes(project.inspect({"--estimates", "a.csv", "--gpu", "rtx4060-laptop"}, copy));
    CHECK(contains(read_file(project.path() / "a.csv"), "k,31,memory,"));

    check_refuses(project.inspect({"--gpu", "h2000"}), 2, "h200, h100");
    check_refuses(project.inspect({"--estimates", "old.csv", "--csv", "./old.csv"}), 2,
                  "same file");
    check_refuses(project.inspect({"--estimates", "old.csv", "--warp", "64"}), 2, "--warp");
    CHECK(read_file(project.path() / "old.csv") == "old");
}

TEST_CASE("launches of one kernel are summed") {
    NEEDS_INSPECTOR();
    check_passes(Project{}.inspect({}, join(probe_command("k.cl"), {"k", "k"})),
                 "3 launches, 96 work-items");
}

TEST_CASE("a group size that is left to the driver fills whole warps") {
    NEEDS_INSPECTOR();
    check_passes(Project{}.inspect({"--warp", "64"}, probe_command("k.cl", {"1024", "0"})),
                 "Active lanes: 64 of 64.");
}

TEST_CASE("what the simulator lacks is named with exit code 77") {
    NEEDS_INSPECTOR();
    Project{"__asm__ volatile(\"nop\");"}.check_refusal(probe_command("k.cl"), 77, "assembl");

    const Project later{"out[i] = i; }\n" + kernel_with("__asm__(\"nop\");", "second") +
                        "void f() {"};
    const Run run = later.inspect({}, join(probe_command("k.cl"), {"second"}));
    check_refuses(run, 77, "assembl");
    CHECK(contains(run.out, "global-store"));
}

TEST_CASE("a buffer past the simulator's memory is refused") {
    NEEDS_INSPECTOR();
    Words command = probe_command("k.cl");
    command[2] = "33554433";
    Project{}.check_refusal(command, 2, "limit is 128 MiB");
}

TEST_CASE("a launch that is too large is announced and can be stopped for a report") {
    NEEDS_INSPECTOR();
    const Project project{"if (in[0] == i) out[0] = 1;"};
    const std::string stop_when_told = R"("$@" 2>notice & job=$!
        while kill -0 $job && ! grep -q Ctrl-C notice; do sleep 0.1; done
        kill $job; wait $job)";
    const Run run =
        run_command(join({"sh", "-c", stop_when_told, "sh", program_path("inspect"), "--"},
                         probe_command("k.cl", {"268435456", "256"})),
                    {.directory = project.path()});
    INFO(run.transcript());
    CHECK(contains(read_file(project.path() / "notice"), "Run the program with a smaller size"));
    CHECK(run.exit_code == 128 + 15);
    CHECK(contains(run.out, "global-load"));
}

#ifdef __linux__
TEST_CASE("a killed inspector leaves neither its program nor Node running") {
    NEEDS_INSPECTOR();
    // Both hold the pipe, so `cat` ends only when both have ended.
    const std::string kill_when_told = R"({
            "$@" & job=$!
            while kill -0 $job && ! grep -qs Ctrl-C notice; do sleep 0.1; done
            kill -KILL $job
        } 2>&1 | timeout 120 cat >notice)";
    for (const Words& command :
         {probe_command("k.cl", {"1048576"}), Words{"sh", "-c", "echo Ctrl-C; exec sleep 200"}}) {
        const Project project{"while (atomic_inc(in) != -1) {}"};
        const Run run = run_command(
            join({"sh", "-c", kill_when_told, "sh", program_path("inspect"), "--"}, command),
            {.environment = {"TMPDIR=" + project.text()}, .directory = project.path()});
        CHECK_MESSAGE(run.exit_code == 0, run.transcript());
        CHECK(contains(read_file(project.path() / "notice"), "Ctrl-C"));
    }
}
#endif

}  // namespace
