"""A square matrix in compressed rows, times a vector."""

from pathlib import Path

import torch
from job import Job, read_array


def prepare(folder: Path, device: torch.device) -> Job:
    # With 32-bit indices, PyTorch can hand the arrays to MKL as they are.
    starts = read_array(folder / "starts", torch.int32, device)
    columns = read_array(folder / "columns", torch.int32, device)
    values = read_array(folder / "values", torch.float32, device)
    x = read_array(folder / "x", torch.float32, device)
    matrix = torch.sparse_csr_tensor(starts, columns, values, (len(x), len(x)))
    y = torch.full_like(x, torch.nan)
    return lambda: [torch.addmv(y, matrix, x, beta=0, out=y)]
