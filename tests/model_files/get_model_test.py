"""A copy of scripts/get-model downloads small files from a server on this machine."""

import hashlib
import os
import shutil
import signal
import subprocess
import tempfile
import threading
import time
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FILES = {"config.json": b"{}", "tokenizer.json": b"[]", "model.safetensors": b"weights " * 50_000}
WEIGHTS = "model.safetensors"


class Hub(ThreadingHTTPServer):
    """Redirects each request, as the real hub does. `fault` says what befalls the weights."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.fault = ""
        self.asked: list[str] = []
        self.closing = threading.Event()


class Handler(BaseHTTPRequestHandler):
    server: Hub

    def do_GET(self) -> None:
        name = self.path.rsplit("/", 1)[1]
        fault = self.server.fault if name == WEIGHTS else ""
        if not self.path.startswith("/storage/"):
            self.server.asked.append(self.path)
            self.send_response(302)
            self.send_header("Location", f"/storage/{name}")
            self.end_headers()
        elif fault == "missing" or (fault == "only main" and "/main/" not in self.server.asked[-1]):
            self.send_error(404)
        else:
            body = FILES[name].upper() if fault == "changed" else FILES[name]
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[: len(body) // 2] if fault in ("cut", "stalled") else body)
            if fault == "stalled":
                self.server.closing.wait()

    def log_message(self, format: str, *args: object) -> None:
        pass


class GetModel(unittest.TestCase):
    def setUp(self) -> None:
        self.checkout = Path(tempfile.mkdtemp(prefix="with space "))
        self.addCleanup(shutil.rmtree, self.checkout)
        shutil.copytree(ROOT / "scripts", self.checkout / "scripts")
        sums = [f"{hashlib.sha256(body).hexdigest()}  {name}\n" for name, body in FILES.items()]
        (self.checkout / "scripts/lib/model.sha256").write_text("".join(sums))
        self.folder = self.checkout / "models/SmolLM2-135M-Instruct"

        self.hub = Hub()
        threading.Thread(target=self.hub.serve_forever, args=(0.01,)).start()
        for step in (self.hub.server_close, self.hub.shutdown, self.hub.closing.set):
            self.addCleanup(step)

    def start(self, *arguments: str) -> "subprocess.Popen[str]":
        endpoint = f"http://127.0.0.1:{self.hub.server_port}/"
        return subprocess.Popen(
            [self.checkout / "scripts/get-model", *arguments],
            env=os.environ | {"HF_ENDPOINT": endpoint, "no_proxy": "127.0.0.1"},
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )

    def expect(self, exit_code: int, text: str, *arguments: str) -> None:
        script = self.start(*arguments)
        messages = script.communicate()[1]
        self.assertEqual(script.returncode, exit_code, messages)
        self.assertIn(text, messages)

    def expect_files(self, *names: str) -> None:
        found = {path.name: path.read_bytes() for path in self.folder.iterdir()}
        self.assertEqual(found, {name: FILES[name] for name in names})

    def test_it_downloads_one_revision_with_progress(self) -> None:
        self.expect(0, "100.0%")
        self.expect_files(*FILES)
        for path in self.hub.asked:
            self.assertRegex(path, "^/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/[0-9a-f]{40}/")

    def test_it_downloads_again_only_what_is_wrong(self) -> None:
        self.expect(0, "ready")
        (self.folder / WEIGHTS).write_bytes(b"weights")
        self.hub.asked.clear()
        self.expect(0, "config.json is already there")
        self.assertEqual([path.rsplit("/", 1)[1] for path in self.hub.asked], [WEIGHTS])
        self.expect_files(*FILES)

    def test_a_mirror_with_only_the_newest_revision_serves(self) -> None:
        self.hub.fault = "only main"
        self.expect(0, "Trying the newest revision of model.safetensors")
        self.expect_files(*FILES)

    def test_a_failed_download_leaves_no_half_file(self) -> None:
        for fault, text in (
            ("missing", "404"),
            ("cut", "could not download"),
            ("changed", "checksum"),
        ):
            with self.subTest(fault):
                self.hub.fault = fault
                self.expect(3, text)
                self.expect_files("config.json", "tokenizer.json")

    def test_an_interrupted_download_leaves_no_half_file(self) -> None:
        self.hub.fault = "stalled"
        # A test that was started in the background would pass on that Ctrl-C is ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for number in signal.SIGINT, signal.SIGTERM:
            with self.subTest(number):
                script = self.start()
                while script.poll() is None and not list(self.checkout.rglob(WEIGHTS)):
                    time.sleep(0.01)
                os.killpg(script.pid, number)
                script.communicate()
                self.assertEqual(script.returncode, -number)
                self.expect_files("config.json", "tokenizer.json")

    def test_an_argument_is_refused(self) -> None:
        self.expect(2, "unknown argument", "gpt2")
        self.assertEqual(self.hub.asked, [])


if __name__ == "__main__":
    unittest.main()
