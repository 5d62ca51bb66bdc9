/** @type {import("next").NextConfig} */
export default {
  distDir: process.env.NEXT_DIST_DIR ?? ".next",
  poweredByHeader: false,
  // Otherwise Next.js rewrites 127.0.0.1 to localhost, and the sign-in cookies land on the wrong host.
  skipProxyUrlNormalize: true,
  serverExternalPackages: ["@node-rs/argon2", "ccxt", "pg-boss", "rate-limiter-flexible"],
  images: { unoptimized: true },
  // `npm test` checks the types, so that `npm start` need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Otherwise `next dev` writes files into the repository.
  agentRules: false,
  experimental: { agentUpgrade: false },
};
