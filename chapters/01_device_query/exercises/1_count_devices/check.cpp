#include "runner/check.hpp"

using namespace exercises;

void check(HostTrials& trials) {
    const auto count_devices = trials.function<cl_uint()>();
    const PretendDevice cpu{"CPU"};
    const PretendDevice gpu{"GPU", CL_DEVICE_TYPE_GPU};
    const std::vector<std::vector<PretendPlatform>> machines{
        {{cpu}}, {{cpu}, {gpu, gpu}}, {{}, {cpu}}, {{gpu}, {}, {cpu, gpu, gpu}}};
    for (const std::vector<PretendPlatform>& platforms : machines) {
        std::size_t expected = 0;
        for (const PretendPlatform& platform : platforms) {
            expected += platform.size();
        }
        const PretendMachine machine{platforms, trials.device};
        trials.attempt(machine.label(), [&] {
            const cl_uint got = count_devices();
            return got == expected
                       ? ""
                       : fmt::format("Wrong value: it counted {}, not {}.", got, expected);
        });
    }
}
