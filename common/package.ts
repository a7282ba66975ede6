import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A path inside the package. This file and the bundles in dist/ both lie one folder below its root. */
export const packagePath = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const version: string = JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version;
