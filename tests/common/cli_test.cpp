#include <steps/cli.hpp>
#include <steps/error.hpp>
#include <steps/system.hpp>

#include "support/test.hpp"

using namespace steps::test;

namespace {

struct Parsed {
    steps::Options options;
    std::optional<std::size_t> size;
    std::string mode = "auto";
    std::filesystem::path file;
};

Parsed parse(const Words& arguments) {
    Words words = join({"program"}, arguments);
    std::vector<char*> argv;
    for (std::string& word : words) {
        argv.push_back(word.data());
    }
    Parsed parsed;
    steps::CommandLine command_line{"A test."};
    command_line.size("--size", parsed.size, "");
    command_line.choice("--mode", parsed.mode, {"auto", "host"}, "");
    command_line.path("--file", parsed.file, "");
    parsed.options = command_line.parse(static_cast<int>(argv.size()), argv.data());
    return parsed;
}

}  // namespace

TEST_CASE("options that are not given keep their defaults") {
    const Parsed parsed = parse({});
    CHECK_FALSE(parsed.size.has_value());
    CHECK(parsed.mode == "auto");
    CHECK(parsed.options.seed == 1);
    CHECK(parsed.options.kernel_dir.empty());
}

TEST_CASE("numbers are decimal up to their limits") {
    CHECK(parse({"--size", "010"}).size == 10);
    CHECK(parse({"--size=2147483647"}).size == 2'147'483'647);
    CHECK(parse({"--seed", "0"}).options.seed == 0);
    CHECK(parse({"--seed", "4294967295"}).options.seed == 4'294'967'295);
}

TEST_CASE("bad values are refused") {
    for (const Words& words : {Words{"--size", "1e3"}, Words{"--size", "1.5"}, Words{"--size", ""},
                               Words{"--size", "0x10"}, Words{"--size"}, Words{"--seed", "-1"},
                               Words{"--seed", "4294967296"}, Words{"--mode", "fast"},
                               Words{"--kernel-dir", "no such folder"}, Words{"stray"}}) {
        CAPTURE(words.back());
        CHECK_THROWS_AS(parse(words), steps::InputError);
    }
}

TEST_CASE("a file name keeps its spaces and accents") {
    CHECK(steps::to_text(parse({"--file", "my café.png"}).file) == "my café.png");
}
