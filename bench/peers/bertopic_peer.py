"""BERTopic on a JSON list of texts. Prints each text's topic, where -1 is none.

Usage: bertopic_peer.py TEXTS ENCODER COUNT hdbscan|kmeans THREADS
"""
import json
import sys

import torch
from bertopic import BERTopic
from sklearn.cluster import KMeans
from umap import UMAP

path, encoder, count, clusterer, threads = sys.argv[1:]
torch.set_num_threads(int(threads))
with open(path, encoding="utf-8") as file:
    texts = json.load(file)

# BERTopic's own settings, with a seed. Its count of topics includes the outliers.
umap = UMAP(n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=1)
if clusterer == "kmeans":
    settings = {"hdbscan_model": KMeans(int(count), random_state=1)}
else:
    settings = {"nr_topics": int(count) + 1}
topics, _ = BERTopic(embedding_model=encoder, umap_model=umap, **settings).fit_transform(texts)
print(json.dumps([int(topic) for topic in topics]))
