"""Trains Tonemill's lstm or bilstm in PyTorch on the same token ids, and prints the loop's seconds and the accuracy.

Usage: torch_recurrent.py JOB.json default|tuned
default: as tutorials write it, with shuffled, padded batches and Adam.
tuned:   batches grouped by length, a sparse embedding update and fused Adam.
Neither packs its sequences, which would leave oneDNN's fast path.
"""
import json
import sys
import time

import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence
from torch.utils.data import DataLoader

with open(sys.argv[1]) as file:
    job = json.load(file)
settings = job["settings"]
tuned = sys.argv[2] == "tuned"
both_ways = settings["architecture"] == "bilstm"
torch.manual_seed(1)
torch.set_num_threads(job["threads"])
torch.set_flush_denormal(tuned)


class Classifier(nn.Module):
    def __init__(self):
        super().__init__()
        self.words = nn.Embedding(job["words"], settings["dimensions"], sparse=tuned)
        # Tonemill's range. PyTorch's own, a standard normal, needs more epochs for the same accuracy.
        nn.init.uniform_(self.words.weight, -0.05, 0.05)
        self.spatial_dropout = nn.Dropout1d(settings["spatialDropout"])
        self.lstm = nn.LSTM(settings["dimensions"], settings["units"], batch_first=True, bidirectional=both_ways)
        self.dropout = nn.Dropout(settings["dropout"])
        self.output = nn.Linear(settings["units"] * (1 + both_ways), job["classes"])

    def forward(self, ids, lengths):
        states, _ = self.lstm(self.spatial_dropout(self.words(ids).transpose(1, 2)).transpose(1, 2))
        if both_ways:
            padding = torch.arange(ids.shape[1]) >= lengths[:, None]
            pooled = states.masked_fill(padding[:, :, None], -1e9).max(1).values
        else:
            pooled = states[torch.arange(len(ids)), lengths - 1]
        return self.output(self.dropout(pooled))


def examples(part):
    return [(torch.tensor(ids or [0]), label) for ids, label in zip(job[part]["ids"], job[part]["labels"])]


def collate(batch):
    texts, labels = zip(*batch)
    return pad_sequence(texts, batch_first=True), torch.tensor([len(text) for text in texts]), torch.tensor(labels)


def batches(rows, size):
    if not tuned:
        return DataLoader(rows, size, shuffle=True, collate_fn=collate)
    grouped = []
    for pool in torch.randperm(len(rows)).split(100 * size):
        order = sorted(pool.tolist(), key=lambda row: len(rows[row][0]))
        grouped += [order[start : start + size] for start in range(0, len(order), size)]
    return DataLoader(rows, batch_sampler=[grouped[at] for at in torch.randperm(len(grouped))], collate_fn=collate)


train, model, rate = examples("train"), Classifier(), settings["learningRate"]
table, *others = model.parameters()
if tuned:
    optimizers = [torch.optim.SparseAdam([table], rate), torch.optim.Adam(others, rate, fused=True)]
else:
    optimizers = [torch.optim.Adam(model.parameters(), rate)]

started = time.perf_counter()
for _ in range(settings["epochs"]):
    for ids, lengths, labels in batches(train, settings["batchSize"]):
        model.zero_grad()
        nn.functional.cross_entropy(model(ids, lengths), labels).backward()
        for optimizer in optimizers:
            optimizer.step()
seconds = time.perf_counter() - started

test = examples("test")
with torch.no_grad():
    model.eval()
    right = sum((model(ids, lengths).argmax(1) == labels).sum().item() for ids, lengths, labels in batches(test, 64))
print(json.dumps({"seconds": seconds, "accuracy": right / len(test)}))
