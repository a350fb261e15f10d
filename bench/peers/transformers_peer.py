"""Times Hugging Face transformers on a JSON file of {texts, labels}, and prints the seconds that the work itself took.

    transformers_peer.py score|finetune|finetune-tuned MODEL FILE THREADS
"""
import json
import sys
import time

import torch
import transformers as hf

BATCH = 32
job, name, path, threads = sys.argv[1:]
torch.set_num_threads(int(threads))
torch.manual_seed(1)
with open(path, encoding="utf-8") as file:
    data = json.load(file)
texts, labels = data["texts"], torch.tensor(data["labels"])


def score():
    pipeline = hf.pipeline("text-classification", model=name, device="cpu")
    return lambda: pipeline(texts, batch_size=BATCH, truncation=True)


def finetune(tuned):
    """One epoch. The tuned run groups batches by length and fuses the optimizer."""
    tokenizer = hf.AutoTokenizer.from_pretrained(name)
    model = hf.AutoModelForSequenceClassification.from_pretrained(name, num_labels=3).train()
    optimizer = torch.optim.AdamW(model.parameters(), lr=1e-4, fused=tuned)

    def run():
        order = torch.randperm(len(texts))
        if tuned:
            order = torch.tensor([len(ids) for ids in tokenizer(texts)["input_ids"]]).argsort()
        for rows in order.split(BATCH):
            batch = tokenizer([texts[row] for row in rows], padding=True, truncation=True, return_tensors="pt")
            model(**batch, labels=labels[rows]).loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimizer.step()
            optimizer.zero_grad()

    return run


work = score() if job == "score" else finetune(job == "finetune-tuned")
started = time.perf_counter()
work()
print(time.perf_counter() - started)
