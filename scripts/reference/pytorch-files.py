# Writes the tiny BERT's weights in PyTorch's two formats.
# Usage: python scripts/reference/pytorch-files.py
from collections import OrderedDict

import torch
from safetensors.torch import load_file

FOLDER = "test/fixtures/encoders"

weights = OrderedDict(load_file(f"{FOLDER}/tiny-bert/model.safetensors"))
for name, weight in weights.items():
    # As in models that were converted from TensorFlow.
    weights[name] = weight.t().contiguous().t() if name.endswith("dense.weight") else weight.clone()
weights["bert.embeddings.position_ids"] = torch.arange(8).expand((1, -1))
weights._metadata = OrderedDict({"": {"version": 1}})
torch.save(weights, f"{FOLDER}/tiny-bert-zip.bin")
torch.save(weights, f"{FOLDER}/tiny-bert-legacy.bin", _use_new_zipfile_serialization=False)
