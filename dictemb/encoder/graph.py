"""The layers of a BERT as an ONNX graph. A batch holds texts of one length, so there is no mask."""

import numpy as np

from dictemb.encoder.architectures import FIRST_NORM, Architecture, Weights
from dictemb.encoder.onnx_file import OnnxFile
from dictemb.encoder.quantise import is_quantised

# GELU is never below -0.17, so most of a byte's range can go to its positive values.
GELU_FLOOR, GELU_ZERO = 0.17, 15


class BertGraph(OnnxFile):
    def __init__(self, architecture: Architecture, weights: Weights) -> None:
        super().__init__()
        self._architecture, self._weights = architecture, weights
        self.width = len(weights[f"{FIRST_NORM}.bias"])

    def states(self, embeddings: str) -> str:
        """From summed embeddings to the last layer's states, both [texts, tokens, width]."""
        by_text, by_token = self.node("Shape", embeddings), self.constant([-1, self.width], "int64")
        states = self._norm(self.node("Reshape", embeddings, by_token), FIRST_NORM)  # [all tokens, width]
        for layer in self._architecture.layers:
            query, key, value = self._products(states, layer["query"], layer["key"], layer["value"])
            # The key's bias adds the same to all of a token's scores, which softmax ignores.
            parts = self._biased(query, layer["query"]), key, self._biased(value, layer["value"])
            attended = self.node(
                "com.microsoft.MultiHeadAttention",
                *(self.node("Reshape", part, by_text) for part in parts),
                num_heads=self._architecture.heads,
            )
            (mixed,) = self._products(self.node("Reshape", attended, by_token), layer["mix"])
            states = self._added(states, mixed, layer, "mix")
            (wide,) = self._products(states, layer["widen"])
            wide = self.node("com.microsoft.BiasGelu", wide, self._floats(f"{layer['widen']}.bias"))
            (narrow,) = self._products(wide, layer["narrow"], after_gelu=True)
            states = self._added(states, narrow, layer, "narrow")
        return self.node("Reshape", states, by_text)

    def _products(self, rows: str, *matrices: str, after_gelu: bool = False) -> list[str]:
        names = [f"{matrix}.weight" for matrix in matrices]
        if not is_quantised(self._weights):
            return [self.node("Gemm", rows, self._floats(name), transB=1) for name in names]
        integers, scales, zero = self._bytes(rows, after_gelu)
        return [
            self.node(
                "com.microsoft.MatMulIntegerToFloat",
                *(integers, self.constant(self._weights[name]), scales, self._floats(f"{name}.scale"), zero),
            )
            for name in names
        ]

    def _bytes(self, rows: str, after_gelu: bool) -> tuple[str, str, str]:
        """With a scale per token. The runtime's own takes one from the whole batch, which ties texts."""
        across = self.constant([1], "int64")
        if after_gelu:
            zero, steps, least = GELU_ZERO, 255 - GELU_ZERO, GELU_FLOOR / GELU_ZERO
        else:
            zero, steps, least = 128, 127, 1e-12
        largest = self.node("ReduceMax", rows if after_gelu else self.node("Abs", rows), across)
        scales = self.node("Mul", largest, self.constant(1 / steps, "float32"))
        scales = self.node("Max", scales, self.constant(least, "float32"))
        flat, point = self.node("Squeeze", scales, across), self.constant(zero, "uint8")
        points = self.node("Expand", point, self.node("Shape", flat))
        return self.node("QuantizeLinear", rows, flat, points, axis=0), scales, point

    def _added(self, states: str, change: str, layer: dict[str, str], part: str) -> str:
        # The runtime's SkipLayerNormalization does the same in one node, but takes four times as long.
        return self._norm(self.node("Add", self._biased(change, layer[part]), states), layer[f"{part}_norm"])

    def _norm(self, rows: str, name: str) -> str:
        weight, bias = self._floats(f"{name}.weight"), self._floats(f"{name}.bias")
        return self.node("LayerNormalization", rows, weight, bias, epsilon=float(self._architecture.epsilon))

    def _biased(self, rows: str, name: str) -> str:
        return self.node("Add", rows, self._floats(f"{name}.bias"))

    def _floats(self, name: str) -> str:
        return self.constant(self._weights[name].astype(np.float32))
