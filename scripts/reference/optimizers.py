"""Prints PyTorch's weights after a few clipped steps of each optimizer: test/fixtures/tensor/optimizers.json."""
import json

import torch

torch.manual_seed(1)
start = torch.randn(6)
gradients = torch.randn(5, 6) * torch.tensor([[0.1], [3], [1], [0.01], [2]])
optimizers = {"adam": torch.optim.Adam, "adamw": torch.optim.AdamW, "rmsprop": torch.optim.RMSprop, "adagrad": torch.optim.Adagrad}

results = {}
for name, make in optimizers.items():
    weight = start.clone().requires_grad_()
    optimizer = make([weight], lr=0.1)
    for gradient in gradients:
        weight.grad = gradient.clone()
        torch.nn.utils.clip_grad_norm_([weight], 2)
        optimizer.step()
    results[name] = weight.tolist()
print(json.dumps({"start": start.tolist(), "gradients": gradients.tolist(), "results": results}))
