#!/usr/bin/env node
import { existsSync } from "node:fs";

if (!existsSync(new URL("../dist/cli.js", import.meta.url))) {
  console.error("Error: ADL is not built yet. In its folder, run: npm run build");
  process.exit(1);
}
await import("../dist/cli.js");
