"""Runs a BERT on ONNX Runtime."""

import os

import numpy as np
from numpy.typing import NDArray

from dictemb.encoder.architectures import Architecture, Weights
from dictemb.encoder.graph import BertGraph
from dictemb.encoder.quantise import word_rows
from dictemb.errors import DictembError


class OnnxNetwork:
    """Threads take a batch each, which scales better than sharing one. A small batch stays in their cache."""

    batch_tokens = 192

    def __init__(self, architecture: Architecture, weights: Weights, max_tokens: int) -> None:
        try:
            import onnxruntime
        except ImportError as error:
            raise DictembError(
                f"ONNX Runtime cannot be loaded ({error}). On Windows it needs Microsoft's Visual C++ "
                "Redistributable. Install that, or else install dictemb again."
            ) from None
        graph = BertGraph(architecture, weights)
        shape: list[int | str] = ["texts", "tokens", graph.width]
        model = graph.finish(graph.states(graph.input("embeddings", "float32", shape)), shape)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4  # its errors are raised too
        # The graph is fused already, and the optimiser would only undo choices that were measured.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        # The word table is most of a model. Left out of the graph, it is never copied.
        self._weights = weights
        self._places = architecture.places(weights, max_tokens)
        self.threads = _cores()

    def states(self, ids: NDArray[np.int64]) -> NDArray[np.float32]:
        """[texts, tokens] to [texts, tokens, width]."""
        embeddings = word_rows(self._weights, ids)
        embeddings += self._places[: ids.shape[1]]
        return self._session.run(None, {"embeddings": embeddings})[0]


def _cores() -> int:
    if (asked := os.environ.get("OMP_NUM_THREADS", "")).isdecimal():
        return max(1, int(asked))
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
