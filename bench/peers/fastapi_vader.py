"""VADER behind FastAPI, set up for speed: asynchronous handlers, uvloop, httptools and no access log."""
import sys
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

app = FastAPI()
analyzer = SentimentIntensityAnalyzer()


class OneText(BaseModel):
    text: str


@app.post("/v1/score")
async def score(body: OneText) -> dict[str, float]:
    return analyzer.polarity_scores(body.text)


if __name__ == "__main__":
    port, workers = map(int, sys.argv[1:])
    uvicorn.run(
        "fastapi_vader:app",
        app_dir=str(Path(__file__).parent),
        host="127.0.0.1",
        port=port,
        workers=workers,
        timeout_worker_healthcheck=120,
        loop="uvloop",
        http="httptools",
        access_log=False,
        log_level="warning",
    )
