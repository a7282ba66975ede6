import { fold } from "../store/fold.ts";
import { findStems } from "../store/words.ts";

const LENGTH = 200;

/** What a search looked for: a folded substring, or the stems of a query. */
export interface Sought {
  term?: string;
  stems?: string[];
}

/** At most 200 characters of the text, around what was sought if it occurs. An ellipsis marks each cut. */
export function excerpt(text: string, { term, stems }: Sought = {}): string {
  if (text.length <= LENGTH) return text;
  const [from, to] = term ? locate(text, term) : densest(text, stems ?? []);
  const margin = Math.max(0, Math.floor((LENGTH - 2 - (to - from)) / 2));
  let start = Math.max(0, Math.min(from - margin, text.length - LENGTH + 1));
  let end = start + LENGTH - (start > 0 ? 1 : 0);
  if (end < text.length) end--;

  // Cut between words where that loses little, and never inside a surrogate pair.
  if (start > 0) start += text.slice(start, Math.min(from, start + 20)).search(/\s/) + 1;
  const space = text.lastIndexOf(" ", end);
  if (end < text.length && space >= Math.max(to, end - 20)) end = space;
  const body = text.slice(start, end).replace(/^\p{Surrogate}|\p{Surrogate}$/gu, "");
  return `${start > 0 ? "…" : ""}${body}${end < text.length ? "…" : ""}`;
}

/** Where the term first stands in the text. Folding can change lengths, so its offsets have to be mapped back. */
function locate(text: string, term: string): [number, number] {
  const at = fold(text).indexOf(term);
  return at < 0 ? [0, 0] : [unfoldOffset(text, at), unfoldOffset(text, at + term.length)];
}

function unfoldOffset(text: string, offset: number) {
  if (fold(text.slice(0, offset)).length === offset) return offset;
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fold(text.slice(0, middle)).length < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The first stretch that holds the most different stems and fits into an excerpt. */
function densest(text: string, stems: string[]): [number, number] {
  const hits = stems.length > 0 ? findStems(text, stems) : [];
  let best = { from: 0, to: 0, different: 0 };
  for (const [index, { from }] of hits.entries()) {
    const near = hits.slice(index, index + 30).filter(({ to }) => to - from <= LENGTH - 40);
    const different = new Set(near.map(({ stem }) => stem)).size;
    if (different > best.different) best = { from, to: near.at(-1)?.to ?? from, different };
  }
  return [best.from, best.to];
}
