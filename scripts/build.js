// Writes dist/. Run by setup.js, from the project's root.
import { cpSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import * as vite from "vite";

// What the stdio server needs is bundled, since a host waits for it at every start. The rest loads from node_modules.
const BUNDLED = ["@modelcontextprotocol/server", "@modelcontextprotocol/node", "zod", "env-paths"];
const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

rmSync("dist", { recursive: true, force: true });

await build({
  entryPoints: {
    graphql: "graphql-server/main.ts",
    "mcp-stdio": "mcp-server/main-stdio.ts",
    "mcp-http": "mcp-server/main-http.ts",
    cli: "cli/main.ts",
    "sqlite-scanner": "graphql-server/store/main-scanner.ts",
  },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  sourcemap: true,
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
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
