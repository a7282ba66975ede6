import { readFileSync, statSync } from "node:fs";
import { badInput } from "../../common/failure.ts";
import { decodeText } from "../formats/decode.ts";
import type { Reading, Row } from "../formats/draft.ts";
import { readExported } from "../formats/madr.ts";
import { readMarkdown } from "../formats/markdown/read.ts";
import type { SourceFile } from "./sources.ts";

// The longest text that an entry holds, at four bytes a character, and some room for its metadata.
const MAX_TEXT_BYTES = 2_100_000;
const MAX_TABLE_BYTES = 500_000_000;

function bytesOf({ path }: SourceFile, max: number, advice: string) {
  const { size } = statSync(path);
  if (size > max) throw badInput(`The file is too large, at ${(size / 1e6).toFixed(1)} MB. ${advice}`);
  return readFileSync(path);
}

export function readDocument(file: SourceFile): Reading & { original: string } {
  const advice = "A decision holds at most 500,000 characters.";
  const original = decodeText(bytesOf(file, MAX_TEXT_BYTES, advice));
  return { ...(readExported(original) ?? readMarkdown(original, file.source)), original };
}

export async function readRows(file: SourceFile, format: "csv" | "xlsx", map: Record<string, string>): Promise<Row[]> {
  const { readTable } = await import("../formats/table/read.ts");
  const max = format === "csv" ? MAX_TABLE_BYTES : MAX_TABLE_BYTES / 10;
  return readTable(bytesOf(file, max, `Split it into tables of at most ${max / 1e6} MB.`), format, map);
}
