export type { ParquetPlan } from "./parquet/write.ts";
