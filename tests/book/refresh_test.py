"""Listings, generated tables and charts."""

import re

from book import benchmarks, charts, refresh, sweeps, tables
from book.project import ROOT, BookError
from scratch import ScratchCheckout

SOURCE = """
    void f() {
        // [begin outer]
        a();
        // [begin inner]
        b();
        // [end inner]
        // [end outer]
    }
"""
FIGURES = """
    # device: A <b> | card
    # note: provisional
    case,size,implementation,ms
    sgemm,1000x1000x1000,steps-naive,100
    sgemm,1000x1000x1000,steps,2
    sgemm,1000x1000x1000,slow,8
    sgemm,1000x1000x1000,fast,1
    box3,1000x1000,steps,2
    box3,1000x1000,copy,1
    box3,1000x1000,npp,6
    vecadd,1000000,steps,3
    vecadd,1000000,copy,1.5
    peak,1000000x2000,steps,1
"""
SWEEP = """
    # device: A chip
    # compute units: 4
    scan,1000,steps-slow,9
    scan,1000,steps,1
    scan,1000,std,16
    scan,1000,std-parallel,8
    scan,10,steps,1
    scan,10,std,2
    scan,10,std-parallel,50
    scan,100,steps,2
    scan,100,std,1
"""
MODEL = """
    # device: Another chip
    write8,10,steps,100
    write8,10,llama-native-q8_0,200
    write8,40,steps,400
    write8,40,llama-native-q8_0,800
    attention,9x999,steps,1
"""


class Refresh(ScratchCheckout):
    def refreshed(self, text: str) -> str:
        return refresh.refreshed(self.root, self.write("chapters/01_a/README.md", text))

    def test_a_listing_is_dedented_and_loses_the_marks_within_it(self) -> None:
        self.write("a.cpp", SOURCE)
        text = self.refreshed("<!-- listing: a.cpp outer -->\n```cpp\nold\n```\nAfter.\n")
        self.assertEqual(text, "<!-- listing: a.cpp outer -->\n```cpp\na();\nb();\n```\nAfter.\n")
        self.assertEqual(self.refreshed(text), text)

    def test_a_change_to_the_source_makes_the_page_stale(self) -> None:
        self.write("a.cpp", SOURCE)
        page = self.write("page.md", "<!-- listing: a.cpp inner -->\n```cpp\nb();\n```\n")
        self.assertEqual(refresh.outdated(self.root, page), {})
        self.write("a.cpp", SOURCE.replace("b()", "c()"))
        self.assertIn("c();", refresh.outdated(self.root, page)[page])

    def test_directives_that_are_shown_as_examples_are_left_alone(self) -> None:
        text = "Text\n\n    <!-- listing: none -->\n\n```text\n<!-- errors -->\n```\n"
        self.assertEqual(self.refreshed(text), text)

    def test_each_mistake_is_named_with_its_line(self) -> None:
        self.write("a.cpp", SOURCE)
        for text, message in {
            "<!-- listing: a.cpp absent -->\n```\n```": "begin absent",
            "<!-- listing: absent.cpp -->\n```\n```": "cannot read",
            "<!-- listing: a.cpp -->\nNo fence": "just above a fence",
            "<!-- listnig: a.cpp -->\n```\n```": "no directive",
            "<!-- exercises -->\nThe rest of the page": "/exercises",
            "<!-- benchmark: sgemm -->\n<!-- /benchmark -->": "CASE",
            "```cpp\nint a;": "never closed",
        }.items():
            with self.subTest(text), self.assertRaisesRegex(BookError, f"line 2: .*{message}"):
                self.refreshed(f"# Title\n{text}\n")

    def test_exercises_are_listed_by_number(self) -> None:
        self.write("chapters/01_a/exercises/10_last_one/task.md", "# Last\n")
        self.write("chapters/01_a/exercises/2_first/task.md", "# First: `a | b`\n")
        text = self.refreshed("<!-- exercises -->\n<!-- /exercises -->\n")
        self.assertIn(r"| [First: `a \| b`](exercises/2_first/task.md) |", text)
        self.assertLess(text.index("check first`"), text.index("check last_one`"))

    def test_a_block_with_nothing_to_show_is_reported(self) -> None:
        page = self.write("page.md", self.refreshed("<!-- exercises -->\n<!-- /exercises -->\n"))
        self.assertEqual(len(refresh.empty_blocks(self.root, [page])), 1)

    def test_the_error_table_joins_a_hint_that_spans_lines(self) -> None:
        rows = tables.error_table(ROOT)
        self.assertRegex(rows[-1], r"^\| -1001 \| `CL_PLATFORM_NOT_FOUND_KHR` .* sudo apt install ")

    def test_a_benchmark_table_gives_rates_and_ratios_to_the_best_peer(self) -> None:
        self.write("docs/bench-gpu.csv", FIGURES)
        text = self.refreshed("<!-- benchmark: sgemm gpu -->\n<!-- /benchmark -->\n")
        self.assertIn("| **steps** | 2.00 | 1,000 | 0.50x |", text)
        self.assertIn(r"A \<b> \| card", text)
        self.assertIn("Note: provisional.", text)

    def test_the_best_row_is_labelled_by_its_rung_in_the_table_and_the_chart(self) -> None:
        self.write("docs/bench-gpu.csv", "    # steps: sgemm,1000x1000x1000,tiled" + FIGURES)
        text = self.refreshed("<!-- benchmark: sgemm gpu -->\n<!-- /benchmark -->\n")
        self.assertIn("| **steps-tiled** | 2.00 | 1,000 | 0.50x |", text)
        self.assertIn(
            ">steps-tiled<", charts.draw(benchmarks.load_all(self.root, "gpu")[0], "sgemm")
        )

    def test_an_installed_call_is_labelled_by_its_name_and_told_from_the_rungs(self) -> None:
        self.write(
            "docs/bench-gpu.csv", "    # steps: sgemm,1000x1000x1000,steps::matmul" + FIGURES
        )
        text = self.refreshed("<!-- benchmark: sgemm gpu -->\n<!-- /benchmark -->\n")
        self.assertIn("| steps-naive | 100 |", text)
        self.assertIn("| **steps::matmul** | 2.00 | 1,000 | 0.50x |", text)
        self.assertIn("`steps::matmul` is the tuned call", text)
        self.assertIn(
            ">steps::matmul<", charts.draw(benchmarks.load_all(self.root, "gpu")[0], "sgemm")
        )

    def test_a_transpose_moves_eight_bytes_for_each_element(self) -> None:
        self.write("docs/bench-gpu.csv", "transpose,2000x1000,steps,4\ntranspose,2000x1000,copy,2")
        row = "| Transpose | a plain copy | 1 | 0.50x | 0.50x | 2,000 x 1,000 |"
        self.assertIn(row, sweeps.all_cases(self.root))
        self.assertEqual(benchmarks.load_all(self.root, "gpu")[0].runs[0].rate("steps"), 4)

    def test_an_interlude_takes_its_place_in_the_table_and_the_next_lines(self) -> None:
        first, interlude, _ = (
            self.write(f"chapters/{folder}/README.md", f"# {title}\n<!-- goal: Do {title}. -->\n")
            for folder, title in {"08_z": "8. Z", "08b_a": "8b. A", "09_b": "9. B"}.items()
        )
        self.write(str(first), first.read_text() + "\nNext: [9. B](../09_b/README.md)\n")
        self.assertRegex(refresh.refreshed(self.root, first), r"-->\n\nNext: \[8b. A\]\S+\n$")
        self.assertIn("\n\nNext: [9. B](../09_b/", refresh.refreshed(self.root, interlude))
        header, _, *rows = tables.chapter_tables(self.root, self.root / "README.md")
        self.assertIn("Part II", header)
        self.assertEqual(rows[1], "| [8b. A](chapters/08b_a/README.md) | Do 8b. A. |")

    def test_a_lesson_without_a_goal_is_named(self) -> None:
        self.write("chapters/01_a/README.md", "# 1. A\n")
        with self.assertRaisesRegex(BookError, "01_a/README.md needs a line '<!-- goal"):
            tables.chapter_tables(self.root, self.root / "README.md")

    def test_the_headline_is_one_table_of_the_calls_that_met_a_library(self) -> None:
        heat = "    heat,9x9,steps,1\n    heat,9x9,copy,4\n"
        self.write("docs/bench-gpu.csv", FIGURES + heat + "    scan,9,steps,1\n    scan,9,copy,4\n")
        self.write("docs/bench-cpu.csv", SWEEP)
        header, _, *rows, _, gpu, cpu = sweeps.headline(self.root)
        self.assertRegex(header, "On the GPU.*On the CPU")
        self.assertEqual(
            [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows],
            [
                ["Matrix multiply", "fast", "0.50x (worst 0.50x)", "", "not measured"],
                ["3x3 box filter", "NPP", "3.00x (worst 3.00x)", "", "not measured"],
                ["Scan", "", "no peer", "the standard library", "2.00x (worst 0.50x)"],
            ],
        )
        self.assertIn("Note: provisional.", gpu)
        self.assertEqual(cpu, "CPU: A chip, 4 cores.")

    def test_the_figures_of_a_second_file_are_shown_under_its_own_device(self) -> None:
        self.write("docs/bench-gpu.csv", FIGURES)
        self.write("docs/bench-cpu.csv", SWEEP)
        self.write("docs/bench-cpu-model.csv", MODEL)
        *_, row, _, _, first, second = sweeps.headline(self.root)
        self.assertRegex(row, r"8 bits \| +\| not measured \| llama.cpp \| 2.00x .* † \|$")
        self.assertEqual([first, second], ["CPU: A chip, 4 cores.", "† CPU: Another chip."])
        self.assertRegex("".join(sweeps.all_cases(self.root)), "A chip.*Scan.*Another.*Tokens")
        text = self.refreshed("<!-- benchmark: write8 cpu sweep -->\n<!-- /benchmark -->\n")
        self.assertIn("Measured on Another chip; [bench-cpu-model.csv]", text)
        (svg,) = refresh.stale_charts(self.root, text).values()
        self.assertIn(">Tokens<", svg)

    def test_two_files_of_one_device_share_its_table_and_need_no_mark(self) -> None:
        self.write("docs/bench-cpu.csv", SWEEP)
        same_device = MODEL.replace("Another chip", "A chip\n    # compute units: 4")
        self.write("docs/bench-cpu-model.csv", same_device)
        headline = "\n".join(sweeps.headline(self.root))
        self.assertRegex(headline, "(?s)Scan.*8 bits.*CPU: A chip, 4 cores.$")
        self.assertNotIn("†", headline)
        self.assertEqual("".join(sweeps.all_cases(self.root)).count("A chip"), 1)

    def test_a_case_in_two_files_is_refused(self) -> None:
        self.write("docs/bench-cpu.csv", SWEEP)
        self.write("docs/bench-cpu-more.csv", SWEEP)
        with self.assertRaisesRegex(BookError, "more.csv both have the case 'scan'"):
            sweeps.headline(self.root)

    def test_a_model_counts_tokens_and_attention_only_the_causal_half(self) -> None:
        self.write("docs/bench-cpu.csv", MODEL)
        writing, _, attention = benchmarks.load_all(self.root, "cpu")[0].runs
        self.assertEqual((writing.rate("steps"), writing.unit), (100, "Tokens/s"))
        pairs = 9 * sum(range(1, 1000))
        self.assertAlmostEqual(attention.rate("steps"), pairs * 4 * 64 / 1e6)

    def test_the_table_of_all_cases_counts_a_copy_only_where_no_library_ran(self) -> None:
        self.write("docs/bench-gpu.csv", FIGURES)
        cells = [row.split(" | ")[1:4:2] for row in sweeps.all_cases(self.root)[4:]]
        self.assertEqual(cells, [["fast", "0.50x"], ["NPP", "3.00x"], ["a plain copy", "0.50x"]])

    def test_the_mean_and_the_worst_are_against_each_sizes_best_peer(self) -> None:
        self.write("docs/bench-cpu.csv", SWEEP)
        device, *_, row = sweeps.all_cases(self.root)
        self.assertEqual(device, "CPU: A chip, 4 cores.")
        self.assertEqual(row, "| Scan | the standard library | 3 | 2.00x | 0.50x | 100 |")

    def test_a_sweep_shows_every_size_and_a_table_only_the_ladder(self) -> None:
        self.write("docs/bench-cpu.csv", SWEEP)
        text = self.refreshed("<!-- benchmark: scan cpu sweep -->\n<!-- /benchmark -->\n")
        self.assertRegex(text, "these 3 sizes, .* is 2.00x .* worst result is 0.50x, at size 100.")
        ((chart, svg),) = refresh.stale_charts(self.root, text).items()
        self.assertEqual(chart.name, "sweep-scan-cpu.svg")
        self.assertIn(">the standard library<", svg)
        text = self.refreshed("<!-- benchmark: scan cpu -->\n<!-- /benchmark -->\n")
        self.assertEqual(re.findall(r"Size ([\d,]+)", text), ["1,000"])

    def test_a_thin_transpose_gets_a_bar_and_no_place_on_the_line(self) -> None:
        sizes = ("40x30", "400x300", "3x9000")
        rows = (f"transpose,{size},{name},1\n" for size in sizes for name in ("steps", "opencv"))
        self.write("docs/bench-cpu.csv", "".join(rows))
        svg = charts.draw_sweep(benchmarks.load_all(self.root, "cpu")[0], "transpose")
        self.assertEqual([size for size in sizes if f">{size}<" in svg], ["3x9000"])

    def test_a_sweep_of_one_size_is_refused(self) -> None:
        self.write("docs/bench-gpu.csv", FIGURES)
        with self.assertRaisesRegex(BookError, "'box3' at two sizes"):
            self.refreshed("<!-- benchmark: box3 gpu sweep -->\n<!-- /benchmark -->\n")

    def test_a_further_page_comes_between_its_lesson_and_the_next(self) -> None:
        lesson = self.write("chapters/01_a/README.md", "# 1. A\n")
        further = self.write("chapters/01_a/11-more.md", "# 1, further\n")
        self.write("chapters/02_b/README.md", "# 2. B\n")
        self.assertIn("Next: [1, further](11-more.md)", refresh.refreshed(self.root, lesson))
        self.assertIn("Next: [2. B](../02_b/README.md)", refresh.refreshed(self.root, further))

    def test_a_bad_row_of_figures_is_refused_with_its_line(self) -> None:
        for row in (
            "scan,1,a",
            "scan,1,a,0",
            "scan,1,a,nan",
            "scan,1,a,-1",
            "scan,n,a,1",
            "x,1,a,1",
            "# steps: scan,1",
        ):
            self.write("docs/bench-cpu.csv", f"case,size,implementation,ms\n{row}\n")
            with self.subTest(row), self.assertRaisesRegex(BookError, "bench-cpu.csv:2"):
                benchmarks.load_all(self.root, "cpu")

    def test_a_chart_goes_stale_with_its_figures(self) -> None:
        self.write("docs/bench-gpu.csv", FIGURES)
        text = self.refreshed("<!-- benchmark: box3 gpu chart -->\n<!-- /benchmark -->\n")
        ((chart, svg),) = refresh.stale_charts(self.root, text).items()
        self.write(str(chart), svg)
        self.assertEqual(refresh.stale_charts(self.root, text), {})
        self.write("docs/bench-gpu.csv", FIGURES.replace("npp,6", "npp,7"))
        self.assertIn(chart, refresh.stale_charts(self.root, text))

    def test_the_roofline_is_repeatable_and_has_both_themes(self) -> None:
        self.write("docs/bench-gpu.csv", FIGURES)
        results = benchmarks.load_all(self.root, "gpu")[0]
        svg = charts.draw(results, "roofline")
        self.assertEqual(svg, charts.draw(results, "roofline"))
        for text in ("8.00 GB/s", "4,000 GFLOP/s", "prefers-color-scheme: dark"):
            self.assertIn(text, svg)
        for paint in set(re.findall(r"(?:fill|stroke): #\w+(?=[;\"])", svg)):
            self.assertIn(f'[style*="{paint}"]', svg)
