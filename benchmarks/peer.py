"""What a dictionary's owner would write with sentence-transformers: python peer.py ENCODER FILE TEXT"""

import csv
import sys
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer

name, file, text = sys.argv[1:]
with Path(file).open(encoding="utf-8", newline="") as stream:
    _, *rows = csv.reader(stream)
model = SentenceTransformer(name, device="cpu")
if not (saved := Path(file).with_suffix(".npy")).exists():
    np.save(saved, model.encode([f"{word}: {meaning}" for word, meaning in rows], normalize_embeddings=True))
for row in np.argsort(np.load(saved) @ -model.encode(text, normalize_embeddings=True))[:10]:
    print(rows[row][0])
