import { pages, read } from "../support/manual.ts";
import { testExamples } from "../support/manual-examples.ts";

testExamples(pages, read);
