// Right values are not enough for a host answer, and yet any sound way to them passes.
#include "exercises/checker.hpp"

using namespace steps::test;

TEST_CASE("work-items that repeat each other's writes fail with the line") {
    const std::string host = solution(
        "outer_product",
        {{"const size_t col = get_global_id(0);\n    const size_t row = get_global_id(1);",
          "const size_t row = get_global_id(1); for (size_t col = 0; col < cols; ++col)"}});
    check_diagnosis(check_text("outer_product", host),
                    {"Repeated writes", place_of(host, "table[row")});
}

TEST_CASE("host code that leaves the work to a few work-items fails") {
    check_diagnosis(check_edited("dot_product", {{"device, 64)", "device, 2)"},
                                                 {"steps::divide_up(a.size(), 8 * group)", "1"}}),
                    {"Not parallel", "2 work-items in 1 launch"});
    check_diagnosis(
        check_edited("map_result",
                     {{"invert(cl::EnqueueArgs{queue, cl::NDRange{count}}",
                       "for (std::size_t i = 0; i < count; ++i) invert(cl::EnqueueArgs{queue, "
                       "cl::NDRange{i}, cl::NDRange{1}, cl::NullRange}"}}),
        {"Not parallel", "203 launches"});
}

TEST_CASE("a host answer that skips the group's reduction fails") {
    check_diagnosis(
        check_edited(
            "dot_product",
            {{"sums[me] = mine;", "atomic_add(totals, mine); return;"},
             {"    partial_sums(cl",
              "queue.enqueueFillBuffer(total_buffer, 0, 0, 4 * totals.size()); partial_sums(cl"},
             {"WRITE_ONLY", "READ_WRITE"}}),
        {"No barrier"});
}

TEST_CASE("other sound ways to share the work pass") {
    // A fixed range with a grid-stride loop, whether it is small or larger than the data.
    for (const char* groups : {"1", "100"}) {
        check_passes(
            check_edited("dot_product", {{"steps::divide_up(a.size(), 8 * group)", groups}}));
    }
}

TEST_CASE("a host that does the kernel's arithmetic fails") {
    check_diagnosis(
        check_edited("struct_of_arrays",
                     {{"const float mass", "energies[i] = fields[i]; return; const float mass"},
                      {"    const steps::Lab lab", R"(
        for (std::size_t i = 0; i < count; ++i) {
            const Particle& p = particles[i];
            fields[i] = 0.5F * p[3] * (p[4] * p[4] + p[5] * p[5] + p[6] * p[6]);
        }
        const steps::Lab lab)"}}),
        {"Too few bytes read by the kernel", "`exercises inspect struct_of_arrays` shows"});
}
