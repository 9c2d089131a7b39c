"""Causal attention in fp32. PyTorch chooses the kernel."""

from pathlib import Path

import torch
from job import Job, read_array
from torch.nn.functional import scaled_dot_product_attention


def prepare(folder: Path, device: torch.device, heads: str, tokens: str) -> Job:
    queries, keys, values = (
        read_array(folder / name, torch.float32, device).view(1, int(heads), int(tokens), -1)
        for name in ("queries", "keys", "values")
    )
    return lambda: [scaled_dot_product_attention(queries, keys, values, is_causal=True)]
