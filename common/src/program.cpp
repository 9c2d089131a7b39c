#include <steps/program.hpp>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <regex>
#include <sstream>

#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/system.hpp>

namespace steps {
namespace {

std::string read_source(const std::filesystem::path& path) {
    std::ifstream file{path, std::ios::binary};
    if (!file || !std::filesystem::is_regular_file(path)) {
        throw InputError{fmt::format("cannot read the kernel file {}", to_text(path))};
    }
    std::string text{std::istreambuf_iterator<char>{file}, {}};
    // Some editors start a file with a byte order mark, which is illegal in mid-program.
    return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

/// "file:line" for a line of the joined source.
std::string place_of(std::ptrdiff_t line, const std::vector<KernelFile>& files) {
    auto file = files.begin();
    for (; std::next(file) != files.end(); ++file) {
        const std::ptrdiff_t lines = std::count(file->source.begin(), file->source.end(), '\n') + 1;
        if (line <= lines) {
            break;
        }
        line -= lines;
    }
    return fmt::format("{}:{}", file->path, line);
}

cl::Program compile(const cl::Context& context, const std::vector<KernelFile>& files,
                    const std::string& options) {
    std::string source;
    for (const KernelFile& file : files) {
        source.append(file.source).append("\n");
    }
    cl::Program program{context, source};
    // Not program.build(): it asks for the log after any failure, and that can hide the real code.
    const cl_int status =
        clBuildProgram(program.get(), 0, nullptr, options.c_str(), nullptr, nullptr);
    if (status == CL_BUILD_PROGRAM_FAILURE) {
        std::string logs;
        for (const auto& [device, log] : program.getBuildInfo<CL_PROGRAM_BUILD_LOG>()) {
            logs += locate_in_files(log, files);
        }
        throw BuildError{fmt::format(
            "clBuildProgram failed with CL_BUILD_PROGRAM_FAILURE (-11) on {}. The log:\n{}",
            files.back().path, logs.substr(0, logs.find_last_not_of('\n') + 1))};
    }
    check(status, "clBuildProgram");
    return program;
}

}  // namespace

// A #line directive would do this on most drivers, but it makes Oclgrind quote the wrong lines.
std::string locate_in_files(const std::string& log, const std::vector<KernelFile>& files) {
    // An optional "error: ", then the driver's name for the source, the line and the column.
    static const std::regex place{R"(^((?:[a-z ]+: )?)(.{0,300}?):(\d{1,9})(:\d+))"};
    std::istringstream lines{log};
    std::string result;
    for (std::string line; std::getline(lines, line);) {
        std::smatch match;
        // A place in one of the driver's own headers is right as it stands.
        if (std::regex_search(line, match, place) && !match.str(2).ends_with(".h")) {
            line = match.str(1) + place_of(std::stoi(match.str(3)), files) + match.str(4) +
                   match.suffix().str();
        }
        result += line + '\n';
    }
    return result;
}

cl::Program build_program(const cl::Context& context, const std::vector<KernelFile>& files,
                          const std::filesystem::path& kernel_dir, const std::string& options) {
    if (files.empty()) {
        throw InputError{"build_program was given no kernel file"};
    }
    if (kernel_dir.empty()) {
        return compile(context, files, options);
    }
    // A KernelFile only points at its text, so these own it until the build is over.
    std::vector<std::string> paths(files.size());
    std::vector<std::string> sources(files.size());
    std::vector<KernelFile> from_disk;
    for (std::size_t i = 0; i < files.size(); ++i) {
        const std::filesystem::path path = kernel_dir / to_path(files[i].path);
        paths[i] = to_text(path);
        sources[i] = read_source(path);
        from_disk.push_back({paths[i], sources[i]});
    }
    return compile(context, from_disk, options);
}

}  // namespace steps
