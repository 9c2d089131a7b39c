// Targets in accesses, sectors, bank passes and active lanes, and attempts to get around them.
#include "exercises/checker.hpp"

using namespace steps::test;

TEST_CASE("plain and vector and atomic accesses are all counted") {
    NEEDS_INSPECTOR();
    // 517 pixels are 32 vectors and 5 left over, and each is two reads and a write.
    check_passes(check_text("sixteen_wide", solution("sixteen_wide")),
                 "global       74      37       0     111     130");
    check_diagnosis(check_text("sixteen_wide", starter("sixteen_wide")),
                    {"Too many memory accesses", "global     1034     517       0    1551"});
    check_diagnosis(check_text("private_bins", starter("private_bins")),
                    {"global      512       0     512    1024     600  too many"});
    check_passes(check_text("private_bins", solution("private_bins")),
                 "local        40      40     512     592");
}

TEST_CASE("a struct cannot hide its accesses from the count") {
    NEEDS_INSPECTOR();
    const std::string text = starter(
        "four_at_once",
        {{"__kernel", "typedef struct { float x; } One;\n__kernel"},
         {"out[j] = 2 * in[j];",
          "One one = ((__global const One*)in)[j]; one.x *= 2; ((__global One*)out)[j] = one;"}});
    check_diagnosis(check_text("four_at_once", text), {"global      403     403"});
}

TEST_CASE("an uncoalesced answer fails with its sectors and its line") {
    NEEDS_INSPECTOR();
    const std::string text =
        solution("sum_privately", {{"start + me; i < end; i += GROUP",
                                    "start + 8 * me; i < min(start + 8 * me + 8, end); ++i"}});
    check_diagnosis(check_text("sum_privately", text),
                    {"Too many sectors", "516      80  too many", "32 bytes apart",
                     place_of(text, "values[i]"), "exercises inspect sum_privately"});
}

TEST_CASE("a copy may be coalesced by a grid-stride loop or by vectors") {
    NEEDS_INSPECTOR();
    check_passes(check_text("coalesce_copy", with_body("coalesce_copy", R"(
        for (size_t i = get_global_id(0); i < count; i += get_global_size(0)) out[i] = in[i];)")));
    check_passes(check_text("coalesce_copy", with_body("coalesce_copy", R"(
        const size_t i = get_global_id(0);
        if (i < count / 8) vstore8(vload8(i, in), i, out);
        else for (size_t j = 8 * i; j < count; ++j) out[j] = in[j];)")));
}

TEST_CASE("a tile that is written out as it was read is still uncoalesced") {
    NEEDS_INSPECTOR();
    check_diagnosis(
        check_counted("tiled_transpose",
                      {{"left + y < cols && top + x < rows", "top + y < rows && left + x < cols"},
                       {"(left + y) * rows + top + x] = tile[x][y]",
                        "(left + x) * rows + top + y] = tile[y][x]"}}),
        {"Too many sectors"});
}

TEST_CASE("a bank conflict may be removed in any way that keeps the reads coalesced") {
    NEEDS_INSPECTOR();
    check_passes(
        check_counted("pad_tile", {{"SIDE + 1", "SIDE"}, {"[me][x]", "[me][(x + me) % SIDE]"}}));
    check_diagnosis(check_counted("pad_tile", {{"SIDE + 1", "SIDE + 2"}}),
                    {"Too many passes", "192     140"});
    check_diagnosis(check_counted("pad_tile", {{"tile[me][x]", "matrix[(top + me) * SIDE + x]"}}),
                    {"Too many sectors"});
}

TEST_CASE("computing both sides of a branch does not count as one path") {
    NEEDS_INSPECTOR();
    check_diagnosis(check_text("same_path", starter("same_path")), {"Too few active lanes"});
    check_diagnosis(check_text("same_path", with_body("same_path", R"(
        const size_t i = get_global_id(0);
        if (i < count) out[i] = select(mix_even(in[i]), mix_odd(in[i]), (uint)(i % 2));)")),
                    {"Too many steps"});
    check_passes(check_text("same_path", with_body("same_path", R"(
        const size_t i = 2 * get_global_id(0);
        if (i < count) out[i] = mix_even(in[i]);
        if (i + 1 < count) out[i + 1] = mix_odd(in[i + 1]);)")));
}

TEST_CASE("busy lanes that collide in the banks fail") {
    NEEDS_INSPECTOR();
    check_diagnosis(check_text("busy_lanes",
                               starter("busy_lanes",
                                       {{"me % (2 * reach) == 0", "2 * reach * me < GROUP"},
                                        {"sums[me] += sums[me + reach]",
                                         "sums[2 * reach * me] += sums[2 * reach * me + reach]"}})),
                    {"Too many passes"});
}

TEST_CASE("a matrix product without tiles or with its dimensions swapped misses the targets") {
    NEEDS_INSPECTOR();
    check_diagnosis(check_text("tiled_multiply", with_body("tiled_multiply", R"(
        const uint col = get_global_id(0), row = get_global_id(1);
        if (row >= m || col >= n) return;
        float sum = 0;
        for (uint i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + col];
        c[row * n + col] = sum;)")),
                    {"Too many sectors"});
    check_diagnosis(check_counted("tiled_multiply", {{"b_tile[y][x]", "b_tile[x][y]"},
                                                     {"b_tile[depth][x]", "b_tile[x][depth]"}}),
                    {"Too many passes"});
}

TEST_CASE("half of rung 6 is not enough") {
    NEEDS_INSPECTOR();
    const std::string place = "lane / 8, warp * 16 + lane % 8, warp * 16 + lane % 8 + 8";
    for (const char* half : {"item / 16, item % 16, item % 16 + 16",
                             "lane / 8, warp * 16 + lane % 8 * 2, warp * 16 + lane % 8 * 2 + 1"}) {
        check_diagnosis(check_counted("warp_tiles", {{place, half}}), {"Too many passes"});
    }
}

TEST_CASE("wide reads do not stand in for local memory or for reuse") {
    NEEDS_INSPECTOR();
    check_diagnosis(check_text("share_vector", with_body("share_vector", R"(
        const size_t row = get_global_id(0);
        if (row >= rows) return;
        int sum = 0;
        size_t i = 0;
        for (; i + 2 <= cols; i += 2) {
            const int2 two = vload2(0, matrix + row * cols + i) * vload2(0, x + i);
            sum += two.x + two.y;
        }
        y[row] = i < cols ? sum + matrix[row * cols + i] * x[i] : sum;)")),
                    {"No local memory"});
}
