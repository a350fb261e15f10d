# Writes a tiny ResNet, and what PyTorch makes of a fixed image with it and with ResNet-50.
# Usage: python scripts/reference/resnet.py
import json
from pathlib import Path

import torch
from transformers import ResNetConfig, ResNetModel

FOLDER = Path("test/fixtures/encoders")
IMAGES = torch.sin(torch.arange(2 * 3 * 64 * 64, dtype=torch.float64) * 0.37).float().reshape(2, 3, 64, 64)


def store(model, path, stride):
    with torch.no_grad():
        features = model.eval()(IMAGES).pooler_output.flatten()[::stride]
    path.write_text(json.dumps({"stride": stride, "features": [round(x, 5) for x in features.tolist()]}) + "\n")


torch.manual_seed(1)
torch.set_num_threads(1)
tiny = ResNetModel(ResNetConfig(embedding_size=4, hidden_sizes=[16, 24], depths=[2, 1]))
for norm in tiny.modules():
    if isinstance(norm, torch.nn.BatchNorm2d):
        for values in (norm.weight, norm.running_var):
            torch.nn.init.uniform_(values, 0.5, 1.5)
        for values in (norm.bias, norm.running_mean):
            torch.nn.init.uniform_(values, -0.3, 0.3)
tiny.save_pretrained(FOLDER / "tiny-resnet")
store(tiny, FOLDER / "tiny-resnet/expected.json", 1)
store(ResNetModel.from_pretrained("microsoft/resnet-50"), FOLDER / "resnet-50.json", 7)
