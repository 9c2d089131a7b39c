// Chapter 23's program with --model, on a small model's files.
#include "23_language_model/files/characters.hpp"
#include "23_language_model/files/load.hpp"
#include "23_language_model/reference.hpp"
#include "23_language_model/sampling.hpp"
#include "small_model.hpp"
#include "support/test.hpp"

using namespace steps::test;
using namespace language_model;

namespace {

Run run_with(const SmallModel& small, const Words& options) {
    return run_program("23_language_model", join({"--stages", "--model", small.text()}, options));
}

/// The twelve tokens that plain C++ writes after `prompt`, as the program prints them.
std::string expected_answer(const SmallModel& small, const std::vector<Token>& prompt,
                            Sampler sampler) {
    const Tokenizer tokenizer{open_model(small.path())};
    Reference reference{small.model, Bits::sixteen, small_config.context};
    reference.read(prompt);
    WholeCharacters characters;
    std::string text;
    generate(reference, sampler, 12, tokenizer.end_token(),
             [&](Token token) { text += characters.add(tokenizer.bytes(token)); });
    REQUIRE(text.size() > 6);
    return '\n' + text + characters.finish() + '\n';
}

}  // namespace

TEST_CASE("the answer is that of plain C++ with a prompt or none and with a seed") {
    const SmallModel small;
    const Tokenizer tokenizer{open_model(small.path())};
    const Run run = run_with(small, {"--prompt", "caf\xC3\xA9", "--tokens", "12"});
    check_passes(run, expected_answer(small, tokenizer.chat("caf\xC3\xA9"), {0, 1}));
    CHECK(contains(run.out, "tokens a second"));
    CHECK(contains(run.out, "add --variant 8-bit"));
    check_passes(run_with(small, {"--prompt", "", "--tokens", "12"}),
                 expected_answer(small, tokenizer.chat(""), {0, 1}));
    check_passes(run_with(small, {"--raw", "--tokens", "12", "--temperature", "2", "--seed", "5"}),
                 expected_answer(small, {tokenizer.start_token()}, {2, 5}));
}

TEST_CASE("a character that is split between tokens is printed when it is whole") {
    const std::string replacement = "\xEF\xBF\xBD";
    WholeCharacters characters;
    CHECK(characters.add("a\xF0\x9F") == "a");
    CHECK(characters.add("\x98").empty());
    CHECK(characters.add("\x80!\xC3") == "\xF0\x9F\x98\x80!");
    CHECK(characters.add("x\x80\xE2") == replacement + "x" + replacement);
    CHECK(characters.finish() == replacement);
    CHECK(characters.finish().empty());
}

TEST_CASE("an answer cannot send commands to the terminal") {
    const std::string replacement = "\xEF\xBF\xBD";
    WholeCharacters characters;
    CHECK(characters.add("\x1B[2J\xC2\x9B") == replacement + "[2J" + replacement);
    CHECK(characters.add("\t ~\xC2\xA0\r\n") == "\t ~\xC2\xA0\r\n");
}

TEST_CASE("bytes that only look like UTF-8 are not printed") {
    const std::string replacement = "\xEF\xBF\xBD";
    // An escape in too many bytes, half of a UTF-16 pair, and a number past the last character.
    for (const std::string bytes : {"\xC0\x9B", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
        CHECK(WholeCharacters{}.add(bytes + "!") == replacement + "!");
    }
}

TEST_CASE("a prompt may fill the context and no more") {
    const SmallModel small;
    const std::string digits(small_config.context, '7');
    check_passes(run_with(small, {"--raw", "--prompt", digits}), "context of 160 is full");
    check_refuses(run_with(small, {"--raw", "--prompt", digits + '7'}), 2, "161 tokens");
}

TEST_CASE("a damaged model ends the program with exit code 2") {
    const SmallModel small;
    std::filesystem::resize_file(small.path() / "model.safetensors", 5000);
    check_refuses(run_with(small, {}), 2, "model.safetensors");
}

TEST_CASE("perplexity is the same for a text that Windows saved") {
    const SmallModel small;
    const auto measure = [&](std::string_view bytes) {
        write_file(small.path() / "text", bytes);
        return run_with(small, {"--perplexity", small.text("text")});
    };
    const std::string text = "One line,\nand another.\n";
    const Run clean = measure(text);
    check_passes(clean, "Perplexity");
    Reference reference{small.model, Bits::sixteen, small_config.context};
    CHECK(std::stod(clean.out.substr(clean.out.find("tokens: ") + 8)) ==
          doctest::Approx(perplexity(reference, Tokenizer{open_model(small.path())}.encode(text)))
              .epsilon(1e-3));
    CHECK(measure("\xEF\xBB\xBFOne line,\r\nand another.\r\n").out == clean.out);
    check_refuses(measure(""), 2, "two tokens");
    check_refuses(measure("caf\xE9 au lait"), 2, "not valid UTF-8");
    check_refuses(measure(std::string{"O\0n\0e\0", 6}), 2, "UTF-16");
}
