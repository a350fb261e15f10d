"""PyTorch's outputs for the encoder tests.

    encoders.py tiny FOLDER    writes a tiny random model of each architecture, with its outputs
    encoders.py hub FOLDER     writes the outputs of the models in HUB
"""
import json
import sys
from pathlib import Path

import torch
import transformers as hf
from tokenizers import ByteLevelBPETokenizer

# Unequal lengths, so that the batch is padded.
TEXTS = [
    "I love it 😍🔥 best day ever!!!",
    "no",
    "The queue wasn't moving,  and the café's staff were unbelievably rude 😡\nNever again. #fail @shop",
    "Das Essen war großartig 👍🏽 — 非常好",
]
HUB = [
    "sentence-transformers/all-MiniLM-L6-v2",
    "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
    "google-bert/bert-base-uncased",
    "FacebookAI/roberta-base",
    "FacebookAI/xlm-roberta-base",
]


def rounded(tensor):
    return [round(value, 5) for value in tensor.flatten().tolist()]


def outputs(name, stride):
    """Token ids, logits where the model has a classifier, and every `stride`th value of each text's hidden states."""
    classifies = (hf.AutoConfig.from_pretrained(name).architectures or [""])[0].endswith("Classification")
    model = (hf.AutoModelForSequenceClassification if classifies else hf.AutoModel).from_pretrained(name, dtype=torch.float32)
    batch = hf.AutoTokenizer.from_pretrained(name)(TEXTS, padding=True, return_tensors="pt", return_token_type_ids=False)
    with torch.no_grad():
        result = model.eval()(**batch, output_hidden_states=True)
    real = batch["attention_mask"].bool()
    return {
        "texts": TEXTS,
        "ids": [ids[mask].tolist() for ids, mask in zip(batch["input_ids"], real)],
        "stride": stride,
        "states": [rounded(states[mask].flatten()[::stride]) for states, mask in zip(result.hidden_states[-1], real)],
        **({"logits": rounded(result.logits)} if classifies else {}),
    }


def write(path, content):
    path.write_text(json.dumps(content, ensure_ascii=False) + "\n")


def save(model, folder, dtype):
    # The default initialisation is so small, and its biases so plain, that mistakes would not show.
    for name, weight in model.named_parameters():
        weight.data = torch.randn_like(weight) * 0.2 + ("orm.weight" in name)
    model.to(dtype).save_pretrained(folder)
    write(folder / "expected.json", outputs(folder, 7))


def tiny(root):
    torch.manual_seed(1)
    letters = [*"abcdefghijklmnopqrstuvwxyz"]
    words = "the and was it love best day never good great bad awful . , ! ' # @".split()
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *("##" + letter for letter in letters), *words]
    folders = {name: root / f"tiny-{name}" for name in ["bert", "distilbert", "roberta"]}
    for name, folder in folders.items():
        folder.mkdir(parents=True, exist_ok=True)
        if name != "roberta":
            (folder / "vocab.txt").write_text("\n".join(vocabulary) + "\n")
    pairs = ByteLevelBPETokenizer()
    pairs.train_from_iterator(TEXTS, 300, 1, special_tokens=["<s>", "<pad>", "</s>", "<unk>", "<mask>"])
    pairs.save_model(str(folders["roberta"]))

    shared = {"id2label": {0: "negative", 1: "neutral", 2: "positive"}, "max_position_embeddings": 96}
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 24, **shared}
    distilled = {"dim": 16, "n_layers": 2, "n_heads": 2, "hidden_dim": 24, **shared}
    bert = hf.BertConfig(vocab_size=len(vocabulary), **sizes)
    distilbert = hf.DistilBertConfig(vocab_size=len(vocabulary), **distilled)
    roberta = hf.RobertaConfig(vocab_size=pairs.get_vocab_size(), type_vocab_size=1, layer_norm_eps=1e-5, **sizes)
    save(hf.BertForSequenceClassification(bert), folders["bert"], torch.float32)
    save(hf.DistilBertForSequenceClassification(distilbert), folders["distilbert"], torch.float16)
    save(hf.RobertaForSequenceClassification(roberta), folders["roberta"], torch.bfloat16)


def hub(root):
    for name in HUB:
        write(root / f"{name.split('/')[1]}.json", outputs(name, 101))


{"tiny": tiny, "hub": hub}[sys.argv[1]](Path(sys.argv[2]))
