#include "runner/check.hpp"

using namespace exercises;

void check(HostTrials& trials) {
    const auto pick_device = trials.function<cl_device_id()>();
    const PretendDevice small_cpu{"CPU of 4 units", CL_DEVICE_TYPE_CPU, 4};
    const PretendDevice large_cpu{"CPU of 64 units", CL_DEVICE_TYPE_CPU, 64};
    const PretendDevice small_gpu{"GPU of 8 units", CL_DEVICE_TYPE_GPU, 8};
    const PretendDevice large_gpu{"GPU of 40 units", CL_DEVICE_TYPE_GPU, 40};

    const auto expect = [&](const PretendDevice& best,
                            const std::vector<PretendPlatform>& platforms) {
        const PretendMachine machine{platforms, trials.device};
        trials.attempt(machine.label(), [&] {
            const std::string got = machine.name_of(pick_device());
            return got == best.name
                       ? ""
                       : fmt::format("Wrong device: it chose {}, not {}.", got, best.name);
        });
    };
    expect(small_cpu, {{small_cpu}});
    expect(small_gpu, {{large_cpu}, {small_gpu}});
    expect(small_gpu, {{small_gpu}, {large_cpu}});
    expect(large_gpu, {{}, {small_gpu, large_gpu}, {small_gpu}});
    expect(large_gpu, {{large_gpu, small_gpu}, {large_cpu}});
    expect(large_cpu, {{small_cpu}, {}, {large_cpu, small_cpu}});
}
