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
        {{{"links, bytes,", "links, values.size(),"}}, "Map too small"},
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

TEST_CASE("a list in many allocations of real shared virtual memory passes if they are listed") {
    NEEDS_FEATURE(steps::Feature::coarse_svm);
    const Edits edits{{"&links[i + 1] : nullptr", "&links[i + 1] : last"},
                      {"    for (std::size_t", R"(
            auto* last = static_cast<Link*>(clSVMAlloc(lab.context(), 0, sizeof(Link), 0));
            clEnqueueSVMMap(lab.queue(), CL_TRUE, CL_MAP_WRITE, last, sizeof(Link), 0, {}, {});
            *last = {nullptr, 0};
            clEnqueueSVMUnmap(lab.queue(), last, 0, {}, {});
            clSetKernelExecInfo(add_list(), CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof last, &last);
            for (std::size_t)"},
                      {"return result", "clSVMFree(lab.context(), last); return result"}};
    check_passes(check_edited("shared_list", edits));
}

TEST_CASE("a cache key with any separator fails and so does a binary with other options") {
    const Edits separated{
        {".append(std::to_string(part.size())).append(\" \")", ".append(\"#?\")"}};
    check_diagnosis(check_edited("cache_key", separated), {"a#?a", "The keys are the same"});
    check_diagnosis(check_edited("reload", {{"options.c_str()", "\"\""}}), {"other options"});
}
