"""What the scripts share. Each has a function `prepare(folder, device, *words) -> Job`."""

from collections.abc import Callable
from pathlib import Path

import torch

# Does the work once, and need not wait for the GPU. The result is its tensors, one after another.
Job = Callable[[], list[torch.Tensor]]


def read_array(path: Path, dtype: torch.dtype, device: torch.device) -> torch.Tensor:
    """The values in a file that the benchmark wrote, in memory that PyTorch has allocated."""
    count = path.stat().st_size // dtype.itemsize
    values = torch.from_file(str(path), size=count, dtype=dtype).to(device, copy=True)
    path.unlink()
    return values
