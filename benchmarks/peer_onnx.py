"""The quickest short script, on the hub's int8 ONNX model: python peer_onnx.py ENCODER FILE TEXT"""

import csv
import sys
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

folder, file, text = sys.argv[1:]
tokenizer = Tokenizer.from_file(f"{folder}/tokenizer.json")
tokenizer.enable_padding()
tokenizer.enable_truncation(256)
session = onnxruntime.InferenceSession(f"{folder}/onnx/model_quantized.onnx")


def encode(texts):
    order, vectors = np.argsort([len(each) for each in texts]), np.empty((len(texts), 384), np.float32)
    for rows in np.split(order, range(32, len(texts), 32)):
        batch = tokenizer.encode_batch([texts[row] for row in rows])
        ids, mask = np.array([each.ids for each in batch]), np.array([each.attention_mask for each in batch])
        states = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
        vectors[rows] = np.einsum("btw,bt->bw", states, mask.astype(np.float32))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


with Path(file).open(encoding="utf-8", newline="") as stream:
    _, *rows = csv.reader(stream)
if not (saved := Path(file).with_suffix(".onnx.npy")).exists():
    np.save(saved, encode([f"{word}: {meaning}" for word, meaning in rows]))
for row in np.argsort(np.load(saved) @ -encode([text])[0])[:10]:
    print(rows[row][0])
