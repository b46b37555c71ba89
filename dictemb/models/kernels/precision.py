"""Number types and shapes for the fused CPU paths."""

import torch
from torch import Tensor
from torch.nn import functional as F


def cpu_has_bfloat16() -> bool:
    """Elsewhere bfloat16 is emulated, and much slower than float32."""
    if not torch.backends.mkldnn.is_available():
        return False
    return torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()


def compute_dtype(like: Tensor) -> torch.dtype:
    return torch.get_autocast_dtype("cpu") if torch.is_autocast_enabled("cpu") else like.dtype


def pad_rows(matrix: Tensor, multiple: int) -> Tensor:
    """Add zero rows, because oneDNN compiles and keeps a kernel for every shape that it meets."""
    missing = -len(matrix) % multiple
    return F.pad(matrix, (0, 0, 0, missing)) if missing else matrix
