import { createRequire } from "node:module";

/** A CommonJS package that ccxt loads with `import()`. */
const LOADED_LATE = /^undici$/;

/**
 * esbuild gives such a package a chunk with only a default export. This adds the names that it has under Node.
 * @type {import("esbuild").Plugin}
 */
export const namedExports = {
  name: "named-exports",
  setup(build) {
    build.onResolve({ filter: LOADED_LATE }, ({ kind, path, importer }) =>
      kind === "dynamic-import" ? { path, namespace: "named", pluginData: createRequire(importer) } : undefined,
    );
    build.onLoad({ filter: LOADED_LATE, namespace: "named" }, ({ path, pluginData: load }) => ({
      contents: `export { ${Object.keys(load(path))} } from ${JSON.stringify(load.resolve(path))};`,
      resolveDir: "/",
    }));
  },
};
