import { resolve } from "node:path";
import { counted } from "../../common/counted.ts";
import type { Settings } from "../../common/settings.ts";
import { backUpStore, restoreStore } from "../../graphql-server/admin.ts";
import { withProgress } from "../terminal.ts";

export async function backup(file: string, { json = false }, settings: Settings) {
  const path = resolve(file);
  const entries = await withProgress("Copying and checking", () => backUpStore(settings, path));
  console.log(
    json
      ? JSON.stringify({ path, entries })
      : `Backed up ${counted(entries, "entry", "entries")} to ${path}, and checked the copy.`,
  );
}

export async function restore(file: string, { json = false }, settings: Settings) {
  const { entries, kept } = await withProgress("Checking and restoring", () => restoreStore(settings, resolve(file)));
  const sentence = `Restored ${counted(entries, "entry", "entries")} to ${settings.database}.${kept ? ` The store that was there is now ${kept}.` : ""}`;
  console.log(json ? JSON.stringify({ path: settings.database, entries, kept }) : sentence);
}
