import * as z from "zod/mini";
import { option, path, text } from "../../base/options.ts";

const incidental = true;

export const clusterOptions = {
  master: text("url", "such as spark://host:7077, yarn or local[*] (default: Spark's own)", { incidental }),
  conf: option(z.record(z.string(), z.string()), {
    help: "a Spark setting; may be repeated",
    expects: "keys with values, such as spark.executor.memory=4g",
    typed: "key=value",
    placeholder: "key=value",
    incidental,
  }),
  node: path("path", "the executors' own Node, instead of shipping this one", { incidental }),
};
