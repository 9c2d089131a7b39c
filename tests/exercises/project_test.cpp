// Running a whole project with the learner's kernels.
#include "exercises/checker.hpp"

using namespace steps::test;
namespace fs = std::filesystem;

namespace {

const Words small_sort{"project", "19", "--size", "300"};

}  // namespace

TEST_CASE("a project takes the stages that are started and gives the same picture") {
    const Learner learner;
    const fs::path picture = learner.path() / "19_radix_sort.png";
    write_file(learner.path() / "flip_keys.cl", starter("flip_keys"));
    check_passes(learner.run(small_sort), "0 of 4 are yours");
    const std::string from_the_course = read_file(picture);
    fs::remove(picture);

    // As an editor on Windows saves it.
    write_file(
        learner.path() / "flip_keys.cl",
        "\xEF\xBB\xBF" + solution("flip_keys", {{"\n", "\r\n"}, {"key ^ SIGN", "key + SIGN"}}));
    const Run run = learner.run(small_sort);
    check_passes(run, "1 of 4 are yours");
    CHECK(contains(run.out, "has not passed `exercises check flip_keys`"));
    CHECK(read_file(picture) == from_the_course);
}

TEST_CASE("a wrong stage fails its project and leaves the last picture") {
    const Learner learner;
    const fs::path picture = learner.path() / "19_radix_sort.png";
    write_file(picture, "the last picture");
    write_file(learner.path() / "flip_keys.cl", solution("flip_keys", {{"key ^ SIGN", "key"}}));
    check_fails(learner.run(small_sort), "signed keys");
    CHECK(read_file(picture) == "the last picture");
}

TEST_CASE("a stage that does not compile is reported in the learner's own file") {
    const Learner learner;
    const fs::path file = learner.path() / "flip_keys.cl";
    write_file(file, "\n\ntypo\n" + solution("flip_keys"));
    const Run run = learner.run(small_sort);
    CHECK(run.exit_code == 3);
    CHECK(contains(run.err, fs::canonical(file).string() + ":3"));
}

TEST_CASE("a project is found by number or name and its options reach the program") {
    const Learner learner;
    for (const std::string name : {"19", "radix_sort", "19_radix_sort"}) {
        const Run run = learner.run({"project", name, "--size", "0"});
        CHECK(run.exit_code == 2);
        CHECK(contains(run.err, "--size takes a whole number"));
    }
    CHECK(learner.run(join(small_sort, {"--device", "no such device"})).exit_code == 3);
    CHECK(learner.run(join({"--device", "no such device"}, small_sort)).exit_code == 3);

    check_passes(learner.run(join(small_sort, {"--output", learner.text("my wheels.png")})));
    CHECK(fs::exists(learner.path() / "my wheels.png"));
    CHECK_FALSE(fs::exists(learner.path() / "19_radix_sort.png"));
}

TEST_CASE("a chapter without stages is no project") {
    const Run run = Learner{}.run({"project", "10"});
    CHECK(run.exit_code == 2);
    CHECK(contains(run.err, "19_radix_sort"));
    CHECK(Learner{}.run(join(small_sort, {"--kernel-dir", "kernels"})).exit_code == 2);
}

TEST_CASE("the language model runs the learner's stages and never the tuned kernels") {
    const Learner learner;
    write_file(learner.path() / "swiglu.cl", solution("swiglu", {{"exp(-gate)", "exp(gate)"}}));
    check_fails(learner.run({"project", "23", "--variant", "plain", "--tokens", "2"}),
                "WRONG plain");
    check_refuses(learner.run({"project", "23", "--variant", "tuned"}), 2, "the lesson's stages");
}
