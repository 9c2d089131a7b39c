#include "inspect/report/html.hpp"

#include <fmt/format.h>
#include <steps/error.hpp>

#include "inspect/report/trace.hpp"
#include "support/files.hpp"

namespace inspect {
namespace {

constexpr std::string_view page = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>What a GPU would make of these kernels</title>
<style>
body {{ font: 1rem/1.45 system-ui, sans-serif; margin: 1rem auto; max-width: 96rem; padding: 0 1rem; }}
h1 {{ font-size: 1.6rem; margin: 0 0 0.75rem; }}
{style}</style>
</head>
<body>
<h1>What a GPU would make of these kernels</h1>
<main id="viewer"><noscript>This report needs JavaScript.</noscript></main>
<script id="trace" type="application/json">{trace}</script>
<script>
{script}</script>
</body>
</html>
)";

}  // namespace

bool has_viewer() {
    return tools::fs::exists(STEPS_VIEWER_SCRIPT);
}

void require_viewer() {
    if (!has_viewer()) {
        throw steps::Unsupported{
            "the viewer for --html was not built. Install esbuild, and run CMake again; "
            "`scripts/run inspect` does both."};
    }
}

std::string html_report(const std::vector<Kernel>& kernels, const std::string& faults) {
    require_viewer();
    return fmt::format(page, fmt::arg("style", tools::read_text(STEPS_VIEWER_STYLE)),
                       fmt::arg("trace", trace_json(kernels, faults)),
                       fmt::arg("script", tools::read_text(STEPS_VIEWER_SCRIPT)));
}

}  // namespace inspect
