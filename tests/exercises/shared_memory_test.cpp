// Mistakes with shared virtual memory that a CPU forgives.
#include "exercises/checker.hpp"
#include "support/features.hpp"

using namespace steps::test;

TEST_CASE("each broken rule of real shared virtual memory is named") {
    NEEDS_FEATURE(steps::Feature::coarse_svm);
    const std::string release = "clSVMFree(lab.context(), links);";
    const std::vector<std::pair<Edits, std::string>> mistakes{
        {{{"CL_MAP_WRITE", "CL_MAP_READ"}}, "No map"},
        {{{"CL_TRUE", "CL_FALSE"}}, "nothing waited for clEnqueueSVMMap"},
        {{{"links, bytes,", "links, values.size(),"}}, "Too small a map"},
        {{{"clEnqueueSVMUnmap(lab.queue(), links, 0, nullptr, nullptr)", "0"}},
         "Map without unmap"},
        {{{release, ""}, {"const cl_long result", release + "const cl_long result"}},
         "Freed too early"},
        {{{release, release + release}}, "One release too many"},
        {{{release, ""}}, "1 from clSVMAlloc"}};
    for (const auto& [edits, diagnosis] : mistakes) {
        check_diagnosis(check_edited("shared_list", edits), {diagnosis});
    }
}
