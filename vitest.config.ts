import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: { include: ["{server,db,components}/**/*.test.ts"], testTimeout: 60_000, hookTimeout: 60_000 },
});
