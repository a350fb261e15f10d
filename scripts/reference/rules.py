"""Writes test/fixtures/rules/scores.json from vaderSentiment and TextBlob."""
import json

from textblob import TextBlob
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

TEXTS = [
    "good", "very good", "not good", "not very good", "good!", "isn't good", "not a good idea", "really not nice",
    "The plot was GREAT but the cast was awful!!!", "never so happy", "It is kind of sad, at least it's cheap",
    "no problems or worries", "the least enjoyable trip", "That cake is to die for", "without doubt excellent",
    "It was sort of good??", "I love it :) <3", "so sad :( ...", "Terribly slow,badly made", "ALL GOOD HERE",
    "Lovely 😍 but pricey 😡", "What a (really) bad #awful day", "He said \"brilliant\"... it wasn't", "the timetable",
]
vader = SentimentIntensityAnalyzer()
rows = [{"text": text, "vader": vader.polarity_scores(text)["compound"], "textblob": TextBlob(text).polarity} for text in TEXTS]
with open("test/fixtures/rules/scores.json", "w", encoding="utf-8") as file:
    file.write("[\n" + ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows) + "\n]\n")
