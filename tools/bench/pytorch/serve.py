"""Answers the benchmark's lines for the job in one of this folder's scripts.

Usage: serve.py SCRIPT. It imports PyTorch late, so that it can report that PyTorch is missing.
"""

import importlib
import os
import socket
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path


def wait_until_idle() -> None:
    """PyTorch's threads spin for a while after a call, and would slow the next contender."""
    for _ in range(200):
        before = time.process_time()
        time.sleep(0.005)
        if time.process_time() - before < 0.0005:
            return


def serve(script: str, questions: Iterator[str], answer: Callable[[str], None]) -> None:
    device_name = next(questions).removeprefix("device ")
    try:
        import torch

        job_module = importlib.import_module(script)
    except ModuleNotFoundError as error:
        answer(f"absent {sys.executable} has no module {error.name}")
        return

    if device_name == "cpu":
        torch.set_num_threads(int(os.environ["OMP_NUM_THREADS"]))
        device = torch.device("cpu")
        setting = f"{torch.backends.cpu.get_cpu_capability()}, {torch.get_num_threads()} threads"
    else:
        names = [torch.cuda.get_device_name(i) for i in range(torch.cuda.device_count())]
        if device_name not in names:
            answer("absent it does not run on this device")
            return
        device = torch.device("cuda", names.index(device_name))
        torch.cuda.set_device(device)
        setting = f"CUDA {torch.version.cuda}"
    torch.set_grad_enabled(False)
    answer(f"ready {torch.__version__}, {setting}")

    folder = Path(os.environ["TMPDIR"])
    _, _, *words = next(questions).split()
    job = job_module.prepare(folder, device, *words)
    answer("")
    result: list[torch.Tensor] = []
    for question in questions:
        if question == "save":
            floats = torch.cat([part.flatten().float().cpu() for part in result])
            file = torch.from_file(str(folder / "result"), shared=True, size=len(floats))
            file.copy_(floats)
        elif question == "rest":
            wait_until_idle()
        else:
            for _ in range(int(question.removeprefix("run "))):
                result = job()
            if device.type == "cuda":
                torch.cuda.synchronize()
        answer("")


def main() -> None:
    # The socket stays open to the very end, so a traceback is printed before the benchmark looks.
    channel = socket.socket(fileno=os.dup(0))
    questions = (line.rstrip("\n") for line in channel.makefile(encoding="utf-8"))
    serve(sys.argv[1], questions, lambda line: channel.sendall(f"{line}\n".encode()))


if __name__ == "__main__":
    main()
