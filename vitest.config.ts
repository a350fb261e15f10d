import { defineConfig } from "vitest/config";

const MINUTE = 60_000;
const project = (name: string, include: string[], timeout: number) => ({
  test: { name, include, testTimeout: timeout, hookTimeout: timeout },
});

export default defineConfig({
  test: {
    projects: [
      project("unit", ["src/**/*.test.ts", "test/*.test.ts"], 2 * MINUTE),
      project("system", ["test/system/*.test.ts"], 10 * MINUTE),
      project("verify", ["test/verify/*.test.ts"], 60 * MINUTE),
    ],
  },
});
