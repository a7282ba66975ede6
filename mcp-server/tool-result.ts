import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Failure } from "../common/failure.ts";
import type { Answer, Page } from "./tools/tool.ts";

/** The second text block of a result. */
export interface More {
  total?: number;
  nextCursor?: string;
  notes?: string[];
}

const blocks = (...texts: string[]) => ({
  content: texts.filter(Boolean).map((text) => ({ type: "text" as const, text })),
});

export const errorResult = ({ message }: Failure): CallToolResult => ({
  ...blocks(`Error: ${message}`),
  isError: true,
});

export async function toolResult(answer: Answer, maxChars: number): Promise<CallToolResult> {
  if (!("pages" in answer)) return blocks(answer.sentence ?? JSON.stringify(answer.value), moreText(answer));
  const { json, more } = await collect(answer.pages, maxChars);
  return blocks(json, moreText(more));
}

/** Empty when there is nothing more to say. */
export function moreText({ total, nextCursor, notes }: More): string {
  const text = JSON.stringify({ total, nextCursor, notes: notes?.length ? notes : undefined });
  return text === "{}" ? "" : text;
}

/** Reads a list into a JSON array: as many whole entries as fit in `maxChars` with the second block, and at least one. */
export async function collect(pages: AsyncIterable<Page>, maxChars = 0) {
  const budget = maxChars || Infinity;
  const items: { json: string; cursor?: string }[] = [];
  const notes: string[] = [];
  let total = 0;
  let hasMore = false;
  let chars = "[]".length - ",".length;

  for await (const page of pages) {
    total = page.total ?? total;
    hasMore = page.hasMore;
    notes.push(...page.notes);
    for (const { entry, cursor } of page.items) {
      const json = JSON.stringify(entry);
      items.push({ json, cursor });
      chars += json.length + 1;
    }
    if (chars > budget) break;
  }

  const ending = (notes: string[]): More => ({ total, nextCursor: items.at(-1)?.cursor, notes });
  let more: More = hasMore ? ending(notes) : { notes };
  while (items.length > 1 && chars + moreText(more).length > budget) {
    chars -= (items.pop()?.json.length ?? 0) + 1;
    more = ending([...notes, cutNote(items.length, maxChars)]);
  }
  if (hasMore && items.length === 1 && chars > budget) more = ending([...notes, cutNote(1, maxChars)]);
  return { json: `[${items.map(({ json }) => json).join(",")}]`, total, more };
}

const cutNote = (shown: number, maxChars: number) =>
  `Only ${shown} of the entries fit in ${maxChars} characters. Go on with nextCursor (a query has none), narrow the search, or use view "summary".`;
