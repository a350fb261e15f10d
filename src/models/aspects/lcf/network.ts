// The two heads of LCF-ATEPC (Yang et al., 2021), over one pass of the encoder that all of a sentence's terms share.
import type { Tensor } from "../../../tensor/graph.ts";
import { dense, masked, maskedMean, maskPenalty } from "../../../tensor/layers.ts";
import { softmax, tanh } from "../../../tensor/ops/activations.ts";
import { add } from "../../../tensor/ops/arithmetic.ts";
import { dropout } from "../../../tensor/ops/dropout.ts";
import { matmul } from "../../../tensor/ops/products.ts";
import { concat, gather, reshape, slice, squeeze, transpose, unsqueeze } from "../../../tensor/ops/shape.ts";
import { normal } from "../../../tensor/weights.ts";
import { TAG_COUNT } from "../spans.ts";

const HEAD_WIDTH = 128;
const ATTENTION_HEADS = 4;
const HEADS_FIRST = [0, 2, 1, 3];
const BY_TERM = ["terms", "length"];

function selfAttend(x: Tensor, name: string, penalty: Tensor): Tensor {
  const [queries, keys, values] = ["query", "key", "value"].map((part) => {
    const byHead = [...BY_TERM, ATTENTION_HEADS, HEAD_WIDTH / ATTENTION_HEADS];
    return transpose(reshape(dense(x, `${name}.${part}`, HEAD_WIDTH), byHead), HEADS_FIRST);
  });
  const scores = matmul(queries, keys, { transposeB: true, scale: Math.sqrt(ATTENTION_HEADS / HEAD_WIDTH) });
  const mixed = matmul(softmax(add(scores, penalty)), values);
  return tanh(add(x, reshape(transpose(mixed, HEADS_FIRST), x.shape)));
}

/** [batch, length, tags], from the encoder's states. */
export function tagLogits(states: Tensor, dropoutRate = 0): Tensor {
  return dense(dropout(states, dropoutRate), "tags", TAG_COUNT, normal(0.02));
}

/** [terms, classes], from the encoder's states and the inputs that `feedTerms` gives. */
export function polarityLogits(states: Tensor, classCount: number, dropoutRate = 0): Tensor {
  const { graph } = states;
  const [inPassage, inTerm, local] = ["inPassage", "inTerm", "local"].map((name) => graph.input(name, BY_TERM));
  const places = graph.input("places", BY_TERM, "int32");
  const narrow = dense(dropout(states, dropoutRate), "narrow", HEAD_WIDTH);
  const whole = gather(reshape(narrow, ["pieces", HEAD_WIDTH]), places);
  const penalty = reshape(maskPenalty(inPassage), ["terms", 1, 1, "length"]);

  // The encoder is never told which term is meant, so the head is, by a mark on the term's pieces.
  const focused = add(masked(whole, local), dense(unsqueeze(inTerm, -1), "mark", HEAD_WIDTH));
  const joined = dense(concat([selfAttend(focused, "local", penalty), whole]), "join", HEAD_WIDTH);
  const fused = selfAttend(joined, "fused", penalty);
  const pooled = concat([squeeze(slice(fused, 1, 0, 1), 1), maskedMean(fused, inTerm)]);
  return dense(dropout(pooled, dropoutRate), "polarity", classCount, normal(0.02));
}
