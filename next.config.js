/** @type {import("next").NextConfig} */
export default {
  distDir: process.env.NEXT_DIST_DIR || ".next",
  // Gathers the files of Next.js that the server needs, so that an installed copy can do without the rest.
  output: "standalone",
  // Otherwise a lockfile in any folder above this one would change the layout of the build.
  outputFileTracingRoot: import.meta.dirname,
  poweredByHeader: false,
  // Otherwise Next.js rewrites 127.0.0.1 to localhost, and the sign-in cookies land on the wrong host.
  skipProxyUrlNormalize: true,
  serverExternalPackages: ["@node-rs/argon2", "pg-boss", "rate-limiter-flexible"],
  images: { unoptimized: true },
  // `npm test` checks the types, so that `npm start` need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Otherwise `next dev` writes files into the repository.
  agentRules: false,
  experimental: {
    agentUpgrade: false,
    // Nothing reads them, and they are three times the size of the code.
    turbopackSourceMaps: false,
    // An installed copy may be read-only.
    isrFlushToDisk: false,
  },
};
