#include <regex>

#include <steps/device.hpp>

#include "01_device_query/device_query.hpp"
#include "support/contract.hpp"

using namespace steps::test;

Chapter steps::test::chapter_under_test() {
    return {.name = "01_device_query", .has_kernels = false};
}

namespace {

std::vector<device_query::Device> all_devices() {
    std::vector<device_query::Device> devices;
    for (const device_query::Platform& platform : device_query::query_platforms()) {
        devices.insert(devices.end(), platform.devices.begin(), platform.devices.end());
    }
    return devices;
}

/// What `clinfo --raw` prints for `property`, device by device.
Words clinfo_values(const std::string& raw, const std::string& property) {
    const std::regex line{R"(\[[^\]]*/\d+\] +)" + property + " +([^\n]*)"};
    Words values;
    for (std::sregex_iterator match{raw.begin(), raw.end(), line}, end; match != end; ++match) {
        values.push_back(match->str(1));
    }
    return values;
}

}  // namespace

TEST_CASE("the values agree with clinfo") {
    SKIP_UNLESS(is_installed("clinfo"), "clinfo is not installed");
    const std::string raw = run_command({"clinfo", "--raw"}).out;
    const std::vector<device_query::Device> devices = all_devices();
    REQUIRE(clinfo_values(raw, "CL_DEVICE_NAME").size() == devices.size());

    for (const device_query::Device& device : devices) {
        const auto clinfo = [&](const char* property) {
            return clinfo_values(raw, property).at(device.index);
        };
        CHECK(device.name == clinfo("CL_DEVICE_NAME"));
        CHECK(device.version == clinfo("CL_DEVICE_VERSION"));
        CHECK(device.compute_units == std::stoull(clinfo("CL_DEVICE_MAX_COMPUTE_UNITS")));
        CHECK(device.largest_buffer == std::stoull(clinfo("CL_DEVICE_MAX_MEM_ALLOC_SIZE")));
        CHECK(device.local_memory == std::stoull(clinfo("CL_DEVICE_LOCAL_MEM_SIZE")));
        CHECK(device.constant_memory == std::stoull(clinfo("CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE")));
        CHECK(device.largest_group == std::stoull(clinfo("CL_DEVICE_MAX_WORK_GROUP_SIZE")));
        CHECK(device.images == (clinfo("CL_DEVICE_IMAGE_SUPPORT") == "CL_TRUE"));
    }
}

TEST_CASE("each index chooses the device that it is printed beside") {
    for (const device_query::Device& device : all_devices()) {
        const std::string index = std::to_string(device.index);
        CHECK(steps::choose_device(index).get() == device.id);
        CHECK(steps::has_device_enqueue(steps::choose_device(index)) == device.device_enqueue);
        check_passes(run_program("01_device_query", {"--device", index}),
                     "Device " + index + ": " + device.name + " (chosen)");
    }
}

TEST_CASE("Oclgrind's limits are reported as it was given them") {
    NEEDS_OCLGRIND();
    const Run run = run_under_oclgrind("01_device_query", {},
                                       {"--max-wgsize", "48", "--global-mem-size", "3145728"});
    check_passes(run, "Largest group    48 ");
    check_passes(run, "Global memory    3145728 (3.0 MiB)");
    check_passes(run, "Device enqueue   no");
}

TEST_CASE("a list that cannot be written is an error") {
    SKIP_UNLESS(std::filesystem::exists("/dev/full"), "this system has no /dev/full");
    check_refuses(run_command({"sh", "-c", "\"$0\" >/dev/full", program_path("01_device_query")}),
                  3, "standard output");
}
