import { createHash } from "node:crypto";
import type { Entry } from "../store/entries.ts";

export const hash = (value: unknown) => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 32);

type Content = Pick<Entry, "author" | "title" | "decision" | "factSheets" | "status" | "standing">;

/** Being superseded is another entry's doing and line ends are git's, so neither counts as a change. */
export function checksumOf({ author, title, decision, factSheets, status, standing }: Content): string {
  const content = [
    author,
    title,
    decision.replaceAll("\r\n", "\n"),
    factSheets,
    status,
    standing === "Superseded" ? "Current" : standing,
  ];
  // The letter keeps spreadsheets and YAML from reading it as a number.
  return `c${hash(content).slice(0, 15)}`;
}
