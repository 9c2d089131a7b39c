#include <steps/cli.hpp>

#include <algorithm>
#include <charconv>
#include <limits>

#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <steps/error.hpp>
#include <steps/sizes.hpp>
#include <steps/system.hpp>

namespace steps {
namespace {

/// Plain decimal only: CLI11's own conversion reads 010 as eight, and wraps -1 around.
std::uint64_t whole_number(const std::string& option, const std::string& text, std::uint64_t low,
                           std::uint64_t high) {
    std::uint64_t value = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc{} || stop != end || value < low || value > high) {
        throw InputError{
            fmt::format("{} takes a whole number from {} to the limit of {}, not \"{}\"", option,
                        low, high, text)};
    }
    return value;
}

}  // namespace

struct CommandLine::Parser {
    CLI::App app;
    Options options;

    void add(const std::string& name, const std::string& kind, const std::string& help,
             const std::function<void(const std::string&)>& store) {
        app.add_option_function<std::string>(name, store, help)->type_name(kind);
    }
};

CommandLine::CommandLine(const std::string& description, Takes takes)
    : parser_{std::make_unique<Parser>()} {
    Options& options = parser_->options;
    parser_->app.description(description);
    text("--device", options.device,
         "The device: gpu, cpu, a part of its name, or its index in 01_device_query (also "
         "STEPS_DEVICE)");
    if (takes != Takes::device) {
        parser_->add("--kernel-dir", "DIR",
                     "Read the kernels from this folder, which has the same structure as kernels/",
                     [&options](const std::string& word) {
                         options.kernel_dir = to_path(word);
                         std::error_code unreadable;
                         if (!std::filesystem::is_directory(options.kernel_dir, unreadable)) {
                             throw InputError{fmt::format("--kernel-dir: no folder \"{}\"", word)};
                         }
                     });
    }
    if (takes == Takes::kernels_and_seed) {
        parser_->add("--seed", "N", "Seed of the random data (default 1)",
                     [&options](const std::string& word) {
                         options.seed = static_cast<std::uint32_t>(whole_number(
                             "--seed", word, 0, std::numeric_limits<std::uint32_t>::max()));
                     });
    }
}

CommandLine::~CommandLine() = default;

void CommandLine::size(const std::string& name, std::optional<std::size_t>& value,
                       const std::string& help) {
    parser_->add(name, "N", help, [name, &value](const std::string& word) {
        value = static_cast<std::size_t>(whole_number(name, word, 1, max_elements));
    });
}

void CommandLine::choice(const std::string& name, std::string& value,
                         const std::vector<std::string>& choices, const std::string& help) {
    parser_->app.add_option(name, value, help)->type_name("")->check(CLI::IsMember(choices));
}

void CommandLine::text(const std::string& name, std::string& value, const std::string& help) {
    parser_->app.add_option(name, value, help);
}

void CommandLine::path(const std::string& name, std::filesystem::path& value,
                       const std::string& help) {
    parser_->add(name, "FILE", help, [name, &value](const std::string& word) {
        if (word.empty()) {
            throw InputError{fmt::format("{} takes a path, and was given empty text", name)};
        }
        value = to_path(word);
    });
}

void CommandLine::flag(const std::string& name, bool& value, const std::string& help) {
    parser_->app.add_flag(name, value, help);
}

Options CommandLine::parse(int argc, char** argv) {
    std::vector<std::string> words = arguments(argc, argv);
    std::reverse(words.begin(), words.end());  // CLI11 takes them from the back.
    parser_->app.name(to_text(to_path(argv[0]).stem()));
    try {
        parser_->app.parse(words);
    } catch (const CLI::CallForHelp&) {
        fmt::print("{}", parser_->app.help());
        finish_output();
        throw HelpShown{};
    } catch (const CLI::ParseError& error) {
        throw InputError{fmt::format("{} (--help lists the options)", error.what())};
    }
    return parser_->options;
}

}  // namespace steps
