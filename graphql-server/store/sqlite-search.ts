import { type SqlBool, sql } from "kysely";
import type { Engine } from "./engine.ts";
import { HEADING_WEIGHT } from "./words.ts";

/** Further trigrams of a long term cost more to look up than the candidates that they rule out. */
const TRIGRAMS_PER_TERM = 12;

/** So many candidates are checked on the main thread. */
const FEW = 50;

export const sqliteSearch = {
  contains: (column, term) => sql<SqlBool>`instr(${sql.ref(column)}, ${term}) > 0`,

  async candidates(db, terms, { onePage }) {
    const match = terms.flatMap(trigrams).map(literal).join(" ");
    if (!match) return undefined;
    const all = sql`select rowid from trigrams(${match})`;
    const seqs = (await sql<{ rowid: number }>`${all} limit ${sql.lit(FEW + 1)}`.execute(db)).rows.map(
      ({ rowid }) => rowid,
    );
    if (seqs.length <= FEW) return { few: true, condition: sql`entries.seq in (${sql.join(seqs)})` };
    // The plus has SQLite walk the entries by age until the page is full, and not fetch and sort every candidate.
    return { few: false, condition: onePage ? sql`+entries.seq in (${all})` : sql`entries.seq in (${all})` };
  },

  surelyContains: (term) =>
    /^[\p{L}\p{N}]{3,}$/u.test(term)
      ? sql<SqlBool>`entries.seq in (select rowid from words(${`${literal(term)}*`}))`
      : undefined,

  ranking: (words) =>
    sql`(select rowid as entry, -bm25(stems, ${sql.lit(HEADING_WEIGHT)}) as score from stems(${words.map(literal).join(" OR ")}))`,
} satisfies Partial<Engine>;

function trigrams(term: string) {
  const characters = [...term];
  const all = characters.slice(2).map((_, start) => characters.slice(start, start + 3).join(""));
  const step = Math.ceil(all.length / TRIGRAMS_PER_TERM);
  return all.filter((_, index) => index % step === 0);
}

const literal = (token: string) => `"${token.replaceAll('"', '""')}"`;
