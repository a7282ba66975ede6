// Writes the files that derive from the schema and the tool definitions. With --check, fails when one is stale.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { operationTypes, resolverTypes } from "./graphql-types.ts";

const FILES: Record<string, () => Promise<string>> = {
  "graphql-server/generated.ts": resolverTypes,
  "mcp-server/generated.ts": () => operationTypes("mcp-server/operations.graphql"),
  "cli/generated.ts": () => operationTypes("cli/operations.graphql"),
  "web/generated.ts": () => operationTypes("web/operations.graphql"),
  // Loaded last, because the tools import a file above.
  "docs/REFERENCE.md": async () => (await import("./reference.ts")).reference(),
};

for (const [path, generate] of Object.entries(FILES)) {
  const text = await generate();
  if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
  if (process.argv.includes("--check")) {
    console.error(`${path} is stale. Run: npm run generate`);
    process.exitCode = 1;
  } else {
    writeFileSync(path, text);
    console.log(`Wrote ${path}`);
  }
}
