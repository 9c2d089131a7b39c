// The command `exercises inspect`.
#include "exercises/checker.hpp"

using namespace steps::test;

TEST_CASE("inspect shows the costs of the workspace's answer by its file and line") {
    NEEDS_INSPECTOR();
    const Learner learner;
    const Run run = learner.run({"inspect", "pad_tile", "--csv", learner.text("costs.csv")});
    CHECK_MESSAGE(run.exit_code == 0, run.transcript());
    const std::string line = place_of(starter("pad_tile"), "sum += tile").substr(9);
    CHECK(contains(run.out, "pad_tile.cl" + line));
    CHECK(contains(run.out, "32 passes where 1 would do"));
    CHECK(contains(read_file(learner.path() / "costs.csv"), "local-load,64,32"));
    CHECK(contains(learner.run({"list"}).out, "[ ] pad_tile"));
}

TEST_CASE("inspect writes a page with the answer's source") {
    NEEDS_INSPECTOR();
    const Learner learner;
    CHECK(learner.run({"inspect", "pad_tile", "--html", learner.text("page.html")}).exit_code == 0);
    CHECK(contains(read_file(learner.path() / "page.html"), "tile[me][x]"));
}

TEST_CASE("inspect finds a kernel's lines inside host code") {
    NEEDS_INSPECTOR();
    const Run run = Learner{}.run({"inspect", "struct_of_arrays"});
    CHECK_MESSAGE(run.exit_code == 0, run.transcript());
    const std::string line = place_of(starter("struct_of_arrays"), "float mass").substr(9);
    CHECK_MESSAGE(contains(run.out, "struct_of_arrays.cpp" + line), run.transcript());
}

TEST_CASE("inspect fails for a fault and refuses what it cannot show") {
    const Learner learner;
    CHECK(learner.run({"inspect", "shared_list"}).exit_code == 77);
    check_refuses(learner.run({"inspect"}), 2, "NAME");
    check_refuses(learner.run({"inspect", "pad_tile", "--csv", learner.text("pad_tile.cl")}), 2,
                  "would replace your answer");

    NEEDS_INSPECTOR();
    check_fails(learner.run({"inspect", "swap_pairs"}), "Data race");
    write_file(learner.path() / "count_devices.cpp", solution("count_devices"));
    check_refuses(learner.run({"inspect", "count_devices"}), 2, "runs no kernel");
}
