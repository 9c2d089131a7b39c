#include "runner/check.hpp"

using namespace exercises;

namespace {

using CacheKey = std::string(const cl::Device&, const std::string&, const std::string&);

struct Build {
    PretendDevice device{.name = "GPU 100"};
    std::string options = "-D N=1";
    std::string source = "__kernel void f() {}";
};

/// What stands between the options and the source in the answer's key, if that shows.
std::string separator_of(HostTrials& trials, CacheKey* cache_key) {
    const PretendMachine machine{{{Build{}.device}}, trials.device};
    const cl::Device device = steps::list_devices().front();
    std::string key;
    trials.attempt("options and a source of one character", [&] {
        key = cache_key(device, "`", "~");
        return std::string{};
    });
    const std::size_t first = key.find_first_of("`~");
    const std::size_t last = key.find_last_of("`~");
    return first < last ? key.substr(first + 1, last - first - 1) : "";
}

}  // namespace

void check(HostTrials& trials) {
    const auto cache_key = trials.function<CacheKey>();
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

    // Whatever the answer puts between the two can also stand within one. The exception is a null
    // character, since OpenCL takes the options as a C string.
    std::vector<std::string> separators{"", " ", "\n", "|", ",", ";", ":", "/"};
    if (const std::string own = separator_of(trials, cache_key);
        own.find('\0') == std::string::npos) {
        separators.push_back(own);
    }
    for (const std::string& between : separators) {
        const std::string longer = fmt::format("a{}a", between);
        expect(fmt::format("the options {0:?} and the source \"a\", and then the other way round",
                           longer),
               {.options = longer, .source = "a"}, {.options = "a", .source = longer}, false);
    }
}
