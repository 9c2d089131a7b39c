#include <algorithm>
#include <cctype>

#include <steps/device.hpp>
#include <steps/error.hpp>

#include "support/test.hpp"

using namespace steps;
using namespace steps::test;

TEST_CASE("versions are read as numbers") {
    CHECK(parse_version("OpenCL 1.2 pocl") == Version{1, 2});
    CHECK(parse_version("OpenCL 3.1 (Build 0)") == Version{3, 1});
    CHECK(parse_version("OpenCL C 2.0 ") == Version{2, 0});
    CHECK(parse_version("OpenCL 10.0") > parse_version("OpenCL 3.1"));
    CHECK_THROWS_AS(parse_version("OpenCL"), EnvironmentError);
}

TEST_CASE("a device is found by its name in any letter case") {
    const std::string name = list_devices().back().getInfo<CL_DEVICE_NAME>();
    std::string shouted = name;
    std::transform(name.begin(), name.end(), shouted.begin(),
                   [](unsigned char letter) { return static_cast<char>(std::toupper(letter)); });
    CHECK(contains(choose_device(shouted).getInfo<CL_DEVICE_NAME>(), name));
}

TEST_CASE("an index past the last device matches nothing") {
    CHECK_THROWS_AS(choose_device(std::to_string(list_devices().size())), EnvironmentError);
    CHECK_THROWS_AS(choose_device("-1"), EnvironmentError);
}

TEST_CASE("gpu gives a GPU or else lists the devices") {
    const std::vector<cl::Device> devices = list_devices();
    if (std::any_of(devices.begin(), devices.end(), is_gpu)) {
        CHECK(is_gpu(choose_device("GPU")));
    } else {
        check_refuses(run_program("01_device_query", {"--device", "gpu"}), 3, "\n  0: ");
    }
}

TEST_CASE("a group size is a power of two within the device's limit") {
    const cl::Device device = choose_device();
    CHECK(group_size(device, 1) == 1);
    CHECK(group_size(device, 3) == 2);
    CHECK(group_size(device, 1 << 30) <= device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>());
}

TEST_CASE("an extension is found by its whole name only") {
    const cl::Device device = steps::choose_device();
    const std::string all = device.getInfo<CL_DEVICE_EXTENSIONS>();
    const std::string first = all.substr(0, all.find(' '));
    CHECK(steps::has_extension(device, first));
    CHECK_FALSE(steps::has_extension(device, first.substr(0, 5)));
    CHECK_FALSE(steps::has_extension(device, first.substr(1)));
}

TEST_CASE("STEPS_DEVICE chooses a device unless --device is given") {
    const Setting setting{.environment = {"STEPS_DEVICE=no such device"}};
    check_refuses(run_program("01_device_query", {}, setting), 3, "STEPS_DEVICE");
    check_passes(run_program("01_device_query", {"--device", "0"}, setting));
}
