// Runs the kernel `test` on the default device, in groups of one work-item. Each argument is a
// buffer, which is read from a file and afterwards written back to it.
#include <cstddef>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/lab.hpp>

namespace {

std::vector<char> read_file(const std::string& path) {
    std::ifstream file{path, std::ios::binary};
    if (!file) {
        throw steps::InputError{"Cannot read " + path};
    }
    return {std::istreambuf_iterator<char>{file}, {}};
}

void write_file(const std::string& path, const std::vector<char>& bytes) {
    std::ofstream file{path, std::ios::binary};
    if (!file.write(bytes.data(), std::ssize(bytes)).flush()) {
        throw steps::EnvironmentError{"Cannot write " + path};
    }
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc < 3) {
        throw steps::InputError{"Usage: run_kernel SOURCE WORK_ITEMS [BUFFER...]"};
    }
    const std::vector<char> source = read_file(argv[1]);
    const std::size_t items = std::stoul(argv[2]);
    const std::vector<std::string> paths(argv + 3, argv + argc);

    const steps::Lab lab{steps::choose_device()};
    cl::Kernel kernel{lab.build({{argv[1], {source.data(), source.size()}}}, "-w"), "test"};
    std::vector<cl::Buffer> buffers;
    for (cl_uint i = 0; i < paths.size(); ++i) {
        kernel.setArg(i, buffers.emplace_back(lab.upload(read_file(paths[i]))));
    }
    lab.queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange{items}, cl::NDRange{1});
    lab.queue.finish();
    for (std::size_t i = 0; i < paths.size(); ++i) {
        write_file(paths[i], lab.download<char>(buffers[i]));
    }
    return steps::exit_verified;
} catch (...) {
    return steps::report_failure();
}
