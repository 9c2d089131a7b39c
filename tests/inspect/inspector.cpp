#include "inspect/inspector.hpp"

#include <sstream>

namespace steps::test {

std::string kernel_with(const std::string& body, const std::string& name) {
    return "kernel void " + name + "(global int* in, global int* out) {\n" +
           "int i = get_global_id(0);\n" + body + "\n}\n";
}

Words probe_command(const std::string& files, const Launch& launch) {
    const std::filesystem::path probe = build_dir() / "tests" / "inspect_probe";
    const Words sizes{files, "4096", launch.range, launch.group};
    return join(join({probe.string()}, launch.probe_options), join(sizes, launch.kernels));
}

bool Inspection::says(const std::string& words) const {
    std::istringstream stream{out};
    std::string text;
    for (std::string word; stream >> word;) {
        text += word + ' ';
    }
    return contains(text, words);
}

Inspection inspect_files(const ScratchDir& folder, const std::string& files, const Launch& launch) {
    const Words arguments =
        join(join(launch.options, {"--csv", "costs.csv", "--"}), probe_command(files, launch));
    const Run run = run_program("inspect", arguments, {.directory = folder.path()});
    const std::filesystem::path csv = folder.path() / "costs.csv";
    REQUIRE_MESSAGE(std::filesystem::exists(csv), run.transcript());
    return {run, read_file(csv)};
}

Inspection inspect_source(const std::string& source, const Launch& launch) {
    const ScratchDir folder;
    write_file(folder.path() / "k.cl", source);
    return inspect_files(folder, "k.cl", launch);
}

}  // namespace steps::test
