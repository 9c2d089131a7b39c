// The page that --html writes, as a browser shows it.
#include "inspect/inspector.hpp"

namespace {

using namespace steps::test;

void write_page(const ScratchDir& folder, const std::string& body) {
    write_file(folder.path() / "k.cl", kernel_with(body));
    check_passes(inspect_files(folder, "k.cl", {"64", "64", {"--html", "page.html"}}));
}

std::size_t count(const std::string& text, const std::string& part) {
    std::size_t found = 0;
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
        ++found;
    }
    return found;
}

/// The viewer's elements, after the reader has done `action`.
std::string shown(const ScratchDir& folder, const std::string& action = "") {
    const std::string press = R"(<script>const press = (label) => [...document.querySelectorAll(
        "button")].find((each) => each.textContent.includes(label)).click();)";
    write_file(folder.path() / "used.html",
               read_file(folder.path() / "page.html") + press + action + "</script>");
    const Run run = run_command({"chromium", "--headless", "--no-sandbox", "--disable-gpu",
                                 "--disable-background-networking", "--disable-component-update",
                                 "--user-data-dir=" + folder.text("profile"), "--dump-dom",
                                 folder.text("used.html")});
    const std::size_t start = run.out.find("<main");
    REQUIRE_MESSAGE(start != std::string::npos, run.transcript());
    return run.out.substr(start, run.out.find("</main>") - start);
}

TEST_CASE("the page needs no other file and source text cannot end its script") {
    NEEDS_INSPECTOR();
    const ScratchDir folder;
    write_page(folder, "out[i] = i;  // </script><!-- <b>bold</b>");
    const std::string page = read_file(folder.path() / "page.html");
    CHECK(count(page, "</script>") == 2);
    for (const char* part : {"<b>", "<!--", " src=", " href=", "url("}) {
        CHECK_MESSAGE(!contains(page, part), part);
    }
}

TEST_CASE("the two reports cannot share a file") {
    NEEDS_INSPECTOR();
    check_refuses(run_program("inspect", {"--csv", "a", "--html", "./a", "--", "true"}), 2,
                  "the same file");
}

TEST_CASE("the viewer draws the costliest request and steps to others") {
    NEEDS_INSPECTOR();
    SKIP_UNLESS(is_installed("chromium"), "Chromium is not installed");
    const ScratchDir folder;
    write_page(folder, R"(local int t[256]; t[4 * i] = i;  // </script><b>"bold"\</b>
        local int4 wide[128]; wide[2 * i] = i;
        if (i < 40) out[32 * i] = 1;)");

    const std::string first = shown(folder);
    CHECK(contains(first, R"(// &lt;/script&gt;&lt;b&gt;"bold"\&lt;/b&gt;)"));
    CHECK(contains(first, "Example 1 of 2: group 0, warp 0, 32 lanes, 32 sectors (ideal 4)."));
    CHECK(count(first, "<line ") == 32);
    CHECK(count(first, R"(class="cell")") == 32);

    const std::string next = shown(folder, "press('Next')");
    CHECK(contains(next, "Example 2 of 2: group 0, warp 1, 8 lanes, 8 sectors (ideal 1)."));
    CHECK(count(next, R"(class="idle")") == 24);

    // Eight banks serve four words each, and only the first pass would be needed.
    const std::string banks = shown(folder, "press('local-store t')");
    CHECK(contains(banks, "4 passes (ideal 1)."));
    CHECK(count(banks, R"(class="used extra")") == 24);

    // Each phase of eight lanes uses half of the banks twice.
    const std::string phases = shown(folder, "press('local-store wide')");
    CHECK(contains(phases, "8 passes (ideal 4)."));
    CHECK(count(phases, R"(class="rule")") == 3);
    CHECK(count(phases, R"(class="used extra")") == 4 * 16);
}

TEST_CASE("the page opens at a fault and steps through that work-item") {
    NEEDS_INSPECTOR();
    SKIP_UNLESS(is_installed("chromium"), "Chromium is not installed");
    const ScratchDir folder;
    write_file(folder.path() / "far.h", "int far(int x) {\nint y = 100 * x;\nreturn y; }\n");
    write_file(folder.path() / "k.cl",
               "#include \"far.h\"\n" + kernel_with("int at = far(in[i]);\nout[at] = 1; // <b>"));
    const Launch launch{"64", "32", {"--html", "page.html"}, {"--build=-I."}};
    CHECK(inspect_files(folder, "k.cl", launch).says("work-item 41 writes outside"));

    const std::string first = shown(folder);
    CHECK(contains(first, "Global id 41"));
    CHECK(contains(first, "line 5 of k.cl."));
    CHECK(contains(first, "<pre>out[at] = 1; // &lt;b&gt;</pre>"));
    CHECK(contains(first, "Tries to write out[4100], which is out of bounds"));

    const std::string back = shown(folder, "for (const _ of [1, 2, 3]) press('Previous')");
    CHECK(contains(back, "line 2 of far.h."));
    CHECK(contains(back, R"(y</th><td>4100</td><td class="note">was not set)"));
}

}  // namespace
