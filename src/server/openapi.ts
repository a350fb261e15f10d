// The pieces that route descriptions share.
import type * as z from "zod";
import { Problem } from "../studies/views.ts";

export const json = <Shape extends z.ZodType>(description: string, schema: Shape) => ({
  description,
  content: { "application/json": { schema } },
});

export const jsonBody = <Shape extends z.ZodType>(schema: Shape) => ({
  required: true,
  content: { "application/json": { schema } },
});

export const REFUSED = {
  "4XX": json("What is wrong with the request.", Problem),
};
