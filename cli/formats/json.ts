import { JSONParser } from "@streamparser/json";
import * as z from "zod";
import { messageOf } from "../../common/failure.ts";
import type { ArchivedEntryInput, CounterInput } from "../generated.ts";
import { decodeText } from "./decode.ts";
import type { Reference, Row } from "./draft.ts";
import { stateFor } from "./madr.ts";

const VERSION = 1;

/** An export is one JSON object, with an entry on each line. */
export async function* writeJson(pages: AsyncIterable<{ entries: unknown[]; counters: unknown[] }>, tick: () => void) {
  yield `{"format":"adl","version":${VERSION},"entries":[`;
  let separator = "\n";
  let counters: unknown[] = [];
  for await (const page of pages) {
    counters = page.counters;
    for (const entry of page.entries) {
      yield separator + JSON.stringify(entry);
      separator = ",\n";
      tick();
    }
  }
  yield `\n],"counters":${JSON.stringify(counters)}}\n`;
}

/** The server checks the shape of an entry. */
type Part =
  { entry: ArchivedEntryInput } | { counters: CounterInput[] } | { row: Row } | { problem: string; foreign?: boolean };

/** Reads an export piece by piece, or an array of entries as `adl list --json` prints it. */
export async function* readJson(chunks: AsyncIterable<Buffer>): AsyncGenerator<Part> {
  const parser = new JSONParser({ paths: ["$.*", "$.entries.*"], keepStack: false });
  const parts: Part[] = [];
  let recognised = false;
  parser.onValue = ({ key, value, stack }) => {
    if (key === "format" && value === "adl") recognised = true;
    if (key === "version" && recognised && Number(value) > VERSION)
      throw new Error("it is from a newer version; upgrade ADL");
    if (key === "counters" && stack.length === 1) parts.push({ counters: Object(value) });
    if (typeof key !== "number") return;
    // Tools that sort keys put the entries before the format.
    recognised ||= "decision" in Object(value) || "excerpt" in Object(value);
    if (recognised) parts.push(stack.length === 1 ? { row: listedEntry(value, key) } : { entry: Object(value) });
  };

  try {
    for await (const chunk of asUtf8(chunks)) {
      parser.write(chunk);
      yield* parts.splice(0).filter(() => recognised);
    }
    if (!parser.isEnded) throw new Error("it ends too early");
    if (!recognised) yield { problem: "It is not an ADL export or a list of entries.", foreign: true };
  } catch (error) {
    yield* parts.filter(() => recognised);
    yield {
      problem: `The JSON cannot be read: ${messageOf(error)
        .replace(/ at chunk position "\d+" \(absolute position "(\d+)"\)/, " at byte $1")
        .replace(/ in state \w+/, "")}.`,
    };
  }
}

/** UTF-8 streams. UTF-16, as a PowerShell redirect writes it, is decoded whole. */
async function* asUtf8(chunks: AsyncIterable<Buffer>) {
  let held: Buffer[] | undefined;
  let isFirst = true;
  for await (const chunk of chunks) {
    if (isFirst && chunk.subarray(0, 4).includes(0)) held = [];
    if (held) held.push(chunk);
    else yield isFirst && chunk[0] === 0xef ? chunk.subarray(3) : chunk;
    isFirst = false;
  }
  if (held) yield decodeText(Buffer.concat(held));
}

const links = z.array(z.object({ id: z.string() })).default([]);

const inAnyCase = <const Word extends string>(...words: Word[]) =>
  z.preprocess(
    (given) => words.find((word) => word.toLowerCase() === String(given).trim().toLowerCase()) ?? given,
    z.enum(words),
  );

const listed = z.object({
  id: z.uuid().optional(),
  created: z.string().optional(),
  author: z.string().optional(),
  title: z.string(),
  decision: z.string(),
  factSheets: z.array(z.string()).optional(),
  status: inAnyCase("Proposed", "Approved").optional(),
  standing: inAnyCase("Current", "Superseded", "Deprecated", "Rejected").default("Current"),
  number: z.preprocess((given) => (/^\d+$/.test(String(given)) ? Number(given) : given), z.int()).optional(),
  project: z.string().optional(),
  supersedes: links,
  amends: links,
  relatesTo: links,
});

function listedEntry(value: unknown, index: number): Row {
  const where = { place: `entry ${index + 1}`, original: JSON.stringify(value) };
  const given = Object.entries(Object(value)).filter(([, field]) => field !== null && field !== "");
  const { data, error } = listed.safeParse(Object.fromEntries(given));
  if (!data)
    return { ...where, failed: error.issues.map(({ path, message }) => `${path.join(".")}: ${message}.`).join(" ") };

  const { created, status, standing, project, supersedes, amends, relatesTo, ...fields } = data;
  const references = (["supersedes", "amends", "relatesTo"] as const).flatMap((kind) =>
    data[kind].map(({ id }): Reference => ({ kind, id, text: id })),
  );
  const state = status && { state: stateFor({ status, standing }), approved: status === "Approved" };
  return {
    ...where,
    draft: {
      ...fields,
      ...state,
      date: created,
      project: project ?? (data.id ? null : undefined),
      references,
      warnings: [],
    },
  };
}
