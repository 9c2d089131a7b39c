// Mistakes with the features of Part III that one device forgives.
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
        {{{"const cl::Buffer sum", "links[0].value += 1; const cl::Buffer sum"}},
         "outside the map"},
        {{{"steps::check(", "links[0].value = 1; steps::check("}}, "outside the map"},
        {{{release, release + release}}, "One release too many"},
        {{{release, ""}}, "1 from clSVMAlloc"}};
    for (const auto& [edits, diagnosis] : mistakes) {
        check_diagnosis(check_edited("shared_list", edits), {diagnosis});
    }
}

TEST_CASE("real shared virtual memory may be freed through the queue") {
    NEEDS_FEATURE(steps::Feature::coarse_svm);
    const Run run = check_edited(
        "shared_list",
        {{"clSVMFree(lab.context(), links);",
          "void* all = links;\n"
          "clEnqueueSVMFree(lab.queue(), 1, &all, nullptr, nullptr, 0, nullptr, nullptr);"}});
    INFO(run.out);
    CHECK(run.exit_code == 0);
}

TEST_CASE("an answer that assumes one size of real sub-groups fails") {
    NEEDS_FEATURE(steps::Feature::sub_groups);
    SKIP_UNLESS(steps::has_extension(steps::choose_device(), "cl_intel_required_subgroup_size"),
                "this device's size of sub-groups cannot be chosen");
    for (const char* size : {"8", "16", "32"}) {
        const Edits edits{{"lowest[get_sub_group_id()]", "lowest[get_local_id(0) / LANES]"},
                          {"get_num_sub_groups()", "(get_local_size(0) + LANES - 1) / LANES"},
                          {"#define", std::string{"#define LANES "} + size + "\n#define"}};
        check_diagnosis(check_edited("smallest_of_group", edits), {"Wrong values"});
    }
}

TEST_CASE("a search that assumes a tree's shape or a positive key fails") {
    const std::vector<std::pair<Edits, std::string>> mistakes{
        {{{"left[at]", "2 * at + 1 < count ? 2 * at + 1 : -1"},
          {"right[at]", "2 * at + 2 < count ? 2 * at + 2 : -1"}},
         "random tree"},
        {{{"int at = 0; at != -1;", "int at = 0, level = 0; at != -1 && level < 64; ++level"}},
         "lopsided tree"},
        {{{"const int least", "const uint least"}}, "Wrong values"}};
    for (const auto& [edits, diagnosis] : mistakes) {
        check_diagnosis(check_edited("next_key", edits), {diagnosis});
    }
}

TEST_CASE("a cache key with any separator fails and so does a binary with other options") {
    const Edits separated{
        {".append(std::to_string(part.size())).append(\" \")", ".append(\"#?\")"}};
    check_diagnosis(check_edited("cache_key", separated), {"a#?a", "The keys are the same"});
    check_diagnosis(check_edited("reload", {{"options.c_str()", "\"\""}}), {"other options"});
}
