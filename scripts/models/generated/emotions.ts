// What GoEmotions holds too little of: emoji, negated feelings and its rarest labels. Model-written and model-labelled.
import { Random } from "../../../src/math/random.ts";
import { expand } from "./generate.ts";

const FEEL = "[I am|I'm|I feel|we are|feeling|I was|I'm so|I am really|everyone is|so]";
const ABOUT = "[|| about {thing}| {when}| right now]";

const PATTERNS: [label: string, count: number, pattern: string][] = [
  [
    "anger",
    90,
    `[${FEEL} [furious|livid|outraged|fuming|enraged|angry|seething]${ABOUT}|[{thing}|{fact}|] [😠|😡|🤬]]`,
  ],
  ["annoyance", 60, `[${FEEL} [fed up|irritated|frustrated|sick of this]${ABOUT}|[{thing}|] [🙄|😒|😤]]`],
  ["disgust", 80, `[{thing} is [revolting|vile|gross|sickening|repulsive|filthy]|[{thing}|] [🤢|🤮]]`],
  ["fear", 90, `[${FEEL} [terrified|frightened|petrified|scared|panicking|dreading it]${ABOUT}|[{thing}|] [😨|😱|😰]]`],
  ["nervousness", 70, `${FEEL} [anxious|nervous|worried|uneasy|on edge|stressed]${ABOUT}`],
  [
    "sadness",
    90,
    `[${FEEL} [heartbroken|miserable|devastated|lonely|gutted|unhappy]${ABOUT}|[{thing}|] [😢|😭|😞|💔|😔]]`,
  ],
  ["grief", 30, "{someone} [passed away|died] {when}[| and I miss them so much]"],
  [
    "disappointment",
    110,
    `[I am not|I'm not|we were not|I wasn't] [happy|pleased|impressed|satisfied|excited|glad|thrilled]${ABOUT}`,
  ],
  ["disapproval", 60, "I [don't|do not|can't|no longer] [trust|love|like|enjoy|admire] {thing}"],
  ["neutral", 70, `[I am not|I'm not|we were not|I wasn't] [afraid|scared|angry|sad|worried|surprised]${ABOUT}`],
  ["neutral", 200, "{fact}"],
  [
    "neutral",
    120,
    "[when does {place} open|how do I get to {place}|where can I buy the {item}|how much is the {item}|is {thing} included|which {item} is this]?",
  ],
  ["annoyance", 200, "[{failure}|why is {thing} so {bad}?|{failure}. how is this acceptable?]"],
  [
    "fear",
    220,
    "[people are|everyone is|shoppers are|the town is|we are all] [panicking|in a panic|in fear|scared|frightened|freaking out|alarmed][| about {illness}| over {illness}| as {illness} spreads| {when}]",
  ],
  [
    "nervousness",
    120,
    "[what if|I worry that|I'm concerned that|growing fears that|there is anxiety that] [{someone} gets {illness}|we run out of {food}|I lose my job|{illness} spreads|it gets worse]",
  ],
  ["joy", 90, `[${FEEL} [delighted|overjoyed|thrilled|cheerful|over the moon]${ABOUT}|[{thing}|] [😊|😀|😄|😁|🥳]]`],
  ["love", 30, "[{thing}|] [😍|🥰|❤|💕]"],
  ["relief", 30, `[${FEEL} relieved${ABOUT}|what a relief]`],
  [
    "surprise",
    70,
    `[${FEEL} [astonished|stunned|amazed|shocked|startled]${ABOUT}|[{thing}|] [😮|😲|🤯]|I did not see that coming]`,
  ],
  ["excitement", 60, "[I can't wait for|really looking forward to|counting the days until] {thing}"],
  [
    "approval",
    60,
    "[I trust|I completely trust|I have full confidence in|we can rely on|I have faith in] [the|our|my] {service}",
  ],
];

export function generatedEmotions(): { text: string; labels: string[] }[] {
  const random = new Random(1);
  return PATTERNS.flatMap(([label, count, pattern]) =>
    Array.from({ length: count }, () => ({ text: expand(pattern, random), labels: [label] })),
  );
}
