#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    const auto cache_key =
        trials.function<std::string(const cl::Device&, const std::string&, const std::string&)>();
    struct Build {
        PretendDevice device{.name = "GPU 100"};
        std::string options = "-D N=1";
        std::string source = "__kernel void f() {}";
    };
    const auto expect = [&](const std::string& change, const Build& before, const Build& after,
                            bool same) {
        const PretendMachine machine{{{before.device, after.device}}, trials.device};
        const std::vector<cl::Device> devices = steps::list_devices();
        trials.attempt(change, [&]() -> std::string {
            if (same == (cache_key(devices[0], before.options, before.source) ==
                         cache_key(devices[1], after.options, after.source))) {
                return "";
            }
            return same
                       ? "The keys differ, so the cache would never find its entry. A handle or an "
                         "address changes from one run to the next."
                       : "The keys are the same, so the cache would load the wrong binary.";
        });
    };
    expect("no change", {}, {}, true);
    expect("another source", {}, {.source = "__kernel void g() {}"}, false);
    expect("other options", {}, {.options = "-D N=2"}, false);
    expect("another device", {}, {.device = {.name = "GPU 200"}}, false);
    expect("a newer driver", {}, {.device = {.name = "GPU 100", .driver_version = "1.1"}}, false);
    for (const std::string between : {"", " ", "\n", "|", ",", ";", ":", "/"}) {
        const std::string longer = fmt::format("a{}a", between);
        expect("text that has moved from the options to the source",
               {.options = longer, .source = "a"}, {.options = "a", .source = longer}, false);
    }
}
