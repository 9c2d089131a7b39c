"""Running a page's commands, and comparing their output."""

import unittest
from unittest import mock

from book import commands
from book.transcript import first_mismatch
from scratch import ScratchCheckout


class Comparing(unittest.TestCase):
    def test_the_loose_parts_match(self) -> None:
        for shown, output in [
            ("took 1.5 ms", "took   12,000 ms"),
            ("Device: one", "Device: another (GPU)"),
            ("a\n...\nz", "a\nz"),
            ("...\nb\nc", "b\nb\nc"),
            ("first ... last", "first of many, and last"),
        ]:
            with self.subTest(shown):
                self.assertIsNone(first_mismatch(shown.split("\n"), output.split("\n")))

    def test_any_other_difference_is_a_mismatch(self) -> None:
        for shown, output in [
            ("PASS: 2 of 2", "PASS: 1 of 2"),
            ("took 1.5 ms", "took nan ms"),
            ("a", "a\nb"),
            ("a\nb", "b\na"),
            ("...\nPASS", "PASS\nFAIL"),
            ("a.c", "abc"),
            ("", "a warning"),
        ]:
            with self.subTest(shown):
                self.assertIsNotNone(first_mismatch(shown.split("\n"), output.split("\n")))


class Running(ScratchCheckout):
    def outcome(self, fence: str, directive: str = "") -> str:
        page = self.write("page.md", f"{directive}\n```console\n{fence}\n```\n")
        (outcome,) = commands.run_page(self.root, page)
        return outcome

    def test_one_shell_runs_a_fence_from_the_root(self) -> None:
        fence = "$ name=page\n$ ls \\\n  $name.md >&2; false\npage.md\n$ echo $?\n1"
        self.assertEqual(self.outcome(fence), "passed")

    def test_wrong_output_fails(self) -> None:
        self.assertEqual(self.outcome("$ echo FAIL\nPASS"), "failed")

    def test_the_exit_code_must_be_the_stated_one(self) -> None:
        self.assertEqual(self.outcome("$ false"), "failed")
        self.assertEqual(self.outcome("$ false\n$ true"), "failed")
        self.assertEqual(self.outcome("$ true", "<!-- exit: 1 -->"), "failed")
        self.assertEqual(self.outcome("$ false", "<!-- exit: 1 -->"), "passed")

    def test_varying_output_must_still_give_the_same_verdict(self) -> None:
        self.assertEqual(self.outcome("$ echo PASS 1\nPASS 2", "<!-- output: varies -->"), "passed")
        self.assertEqual(self.outcome("$ echo FAIL 1\nPASS 1", "<!-- output: varies -->"), "failed")

    def test_the_inspectors_notice_of_a_slow_launch_is_no_mismatch(self) -> None:
        start = "inspect: this launch of k is too large to simulate quickly: with a range of 9"
        self.write("output", f"a\n{start}\nRun the program with...\nOr press Ctrl-C...\nb\n")
        self.assertEqual(self.outcome("$ cat output\na\nb"), "passed")
        self.assertEqual(self.outcome("$ cat output\na"), "failed")

    def test_a_missing_need_is_a_skip_and_not_a_pass(self) -> None:
        self.assertEqual(self.outcome("$ true", "<!-- needs: intel -->"), "skipped")
        self.assertEqual(self.outcome("$ false", "<!-- needs: bash -->"), "failed")

    def test_a_command_that_never_ends_is_stopped(self) -> None:
        with mock.patch.object(commands, "TIME_LIMIT_SECONDS", 0.2):
            self.assertEqual(self.outcome("$ sleep 60"), "failed")

    def test_the_learners_answers_are_left_alone(self) -> None:
        answer = self.write("workspace/a.cl", "mine")
        fence = "$ mkdir workspace; echo new > ./workspace/a.cl; ls workspace/*\nworkspace/a.cl"
        self.assertEqual(self.outcome(fence), "passed")
        self.assertEqual(answer.read_text(), "mine")
