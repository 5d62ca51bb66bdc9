import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: [`{server,db,components}/**/*.${mode === "reference" ? "reference" : "test"}.ts`],
    globalSetup: "server/testing/global-setup.ts",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}));
