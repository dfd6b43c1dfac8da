/**
 * Bundle and minify the page's scripts and sheets. Each keeps its path, which others rely on.
 *
 *     node bundle.mjs WEB OUT
 */

import { join, resolve } from "node:path";
import { build } from "esbuild";

const [web, outdir] = process.argv.slice(2).map((path) => resolve(path));
const common = {
  absWorkingDir: web,
  outbase: web,
  outdir,
  bundle: true,
  minify: true,
  charset: "utf8",
  target: ["chrome111", "firefox121", "safari16.4"],
  logLevel: "error",
};

const withoutServer = {
  name: "without a server",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/transport\.js$/ }, () => ({ path: join(web, "offline", "transport.js") })),
};

await Promise.all([
  build({
    ...common,
    entryPoints: ["offline/main.js", "offline/worker.js", "share/embed.js"],
    format: "esm",
    plugins: [withoutServer],
  }),
  build({ ...common, entryPoints: ["early.js", "offline/searchWorker.js"] }),
  build({ ...common, entryPoints: ["styles/index.css", "styles/offline.css"], external: ["../assets/*"] }),
]);
