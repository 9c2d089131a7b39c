#include <new>

#include <steps/error.hpp>

#include "support/test.hpp"

using namespace steps;

namespace {

template <class Exception>
int exit_code_of(const Exception& exception) {
    try {
        throw Exception{exception};
    } catch (...) {
        return report_failure();
    }
}

}  // namespace

TEST_CASE("each kind of failure has its exit code") {
    CHECK(exit_code_of(HelpShown{}) == 0);
    CHECK(exit_code_of(InputError{"bad size"}) == 2);
    CHECK(exit_code_of(EnvironmentError{"no driver"}) == 3);
    CHECK(exit_code_of(cl::Error{CL_OUT_OF_RESOURCES, "clFinish"}) == 3);
    CHECK(exit_code_of(std::bad_alloc{}) == 3);
    CHECK(exit_code_of(Unsupported{"no images"}) == 77);
}

TEST_CASE("every standard code has a name and a hint") {
    for (cl_int code = -72; code <= 0; ++code) {
        CAPTURE(code);
        CHECK(explain(code).name.starts_with("CL_") == (code <= -30 || code >= -19));
        CHECK_FALSE(explain(code).hint.empty());
    }
    CHECK(explain(CL_INVALID_WORK_GROUP_SIZE).name == "CL_INVALID_WORK_GROUP_SIZE");
    CHECK(explain(CL_INVALID_DEVICE_PARTITION_COUNT).name == "CL_INVALID_DEVICE_PARTITION_COUNT");
}

TEST_CASE("the hint for a wrong argument size names the double that should be a float") {
    CHECK(test::contains(explain(CL_INVALID_ARG_SIZE).hint, "2.3f"));
}

TEST_CASE("check throws for any status but success") {
    CHECK_NOTHROW(check(CL_SUCCESS, "clFinish"));
    CHECK_THROWS_AS(check(-9999, "clFinish"), EnvironmentError);
}
