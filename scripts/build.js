// Writes dist/. Run by setup.js, from the project's root.
import { cpSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import * as vite from "vite";

const EMPTY_MAP = `data:application/json;base64,${btoa('{"version":3,"sources":["library"],"sourcesContent":[""],"mappings":"AAAA"}')}`;

/**
 * Keeps libraries out of the source maps, which every process copies when coverage is measured.
 * @type {import("esbuild").Plugin}
 */
const ownSourcesOnly = {
  name: "own-sources-only",
  setup: ({ onLoad }) =>
    onLoad({ filter: /node_modules.*\.[cm]?js$/ }, ({ path }) => ({
      contents: `${readFileSync(path, "utf8")}\n//# sourceMappingURL=${EMPTY_MAP}`,
    })),
};

rmSync("dist", { recursive: true, force: true });

// Libraries are bundled too: loading them file by file takes longer than all the rest of a start.
await build({
  entryPoints: {
    graphql: "graphql-server/main.ts",
    "mcp-stdio": "mcp-server/main-stdio.ts",
    "mcp-http": "mcp-server/main-http.ts",
    cli: "cli/main.ts",
    "sqlite-scanner-thread": "graphql-server/store/sqlite-scanner-thread.ts",
  },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  sourcemap: true,
  plugins: [ownSourcesOnly],
  external: ["better-sqlite3", "pg"],
  // Bundled, Apollo's own would take this for a browser, and hash in JavaScript.
  alias: { "@apollo/utils.createhash": "node:crypto" },
  mainFields: ["module", "main"],
  // CommonJS libraries call require, which an ES module lacks.
  banner: {
    js: 'import { createRequire as requireFor } from "node:module"; const require = requireFor(import.meta.url);',
  },
});

await build({
  entryPoints: ["graphql-server/playground/start.js"],
  outdir: "dist/playground/assets",
  bundle: true,
  loader: { ".md": "text" },
});

for (const [name, source] of Object.entries({
  "index.html": "graphql-server/playground/index.html",
  "assets/react.js": "node_modules/react/umd/react.production.min.js",
  "assets/react-dom.js": "node_modules/react-dom/umd/react-dom.production.min.js",
  "assets/graphiql.js": "node_modules/graphiql/dist/index.umd.js",
  "assets/graphiql.css": "node_modules/graphiql/dist/style.css",
})) {
  cpSync(source, `dist/playground/${name}`);
}

await vite.build({
  root: "web",
  configFile: false,
  logLevel: "error",
  build: {
    outDir: "../dist/web",
    reportCompressedSize: false,
    // Older targets would have light-dark() rewritten, which fails where a page prints in light.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    rolldownOptions: { input: ["web/index.html", "web/diagram.html"] },
  },
});
