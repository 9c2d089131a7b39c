#include "demo/run.hpp"
#include "support/test.hpp"

using namespace steps::test;

namespace {

/// Checks a copy of 100 integers by a kernel whose body is `statement`.
steps::Check try_copy(demo::Run& run, const std::string& statement) {
    const std::string source =
        "__kernel void copy(__global int* from, __global int* to) {"
        "const int i = get_global_id(0);" +
        statement + "}";
    cl::KernelFunctor<cl::Buffer, cl::Buffer> copy{run.lab.build({{"copy.cl", source}}), "copy"};
    const std::vector<cl_int> values = steps::Random{1}.integers<cl_int>(100, 1, 99);
    return run.attempt("a copy", [&] {
        const cl::Buffer to = run.lab.output<cl_int>(100, "to");
        copy(cl::EnqueueArgs{run.lab.queue, cl::NDRange{100}}, run.lab.upload(values, "from"), to);
        return steps::compare(run.lab.download<cl_int>(to), values);
    });
}

}  // namespace

TEST_CASE("guard zones name the buffer of a stray access and blame no other test") {
    demo::Run run{{}};
    const std::pair<const char*, const char*> strays[] = {
        {"to[i] = from[i]; if (i == 99) to[100] = 0;",
         "wrote outside the buffer \"to\", at byte 400;"},
        {"to[i] = from[i]; if (i == 0) from[-2] = 0;",
         "wrote outside the buffer \"from\", at byte -8;"},
        {"to[i] = from[i]; if (i == 99) to[100] = from[100];", "wrote outside the buffer \"to\""},
        {"to[i] = from[i] + (i == 5 ? from[5000] : 0);", "read outside the buffer \"from\""},
        {"to[i] = i == 0 ? from[-1] : from[i];", "read outside the buffer \"from\""}};
    for (const auto& [statement, message] : strays) {
        const steps::Check check = try_copy(run, statement);
        CHECK_FALSE(check.passed);
        CHECK_MESSAGE(contains(check.detail, message), check.detail);
        check_matches(try_copy(run, "to[i] = from[i];"));
    }
    const steps::Check inside = try_copy(run, "to[i] = from[99 - i];");
    CHECK_FALSE(inside.passed);
    CHECK_FALSE(contains(inside.detail, "outside"));
}
