import type { Database } from "better-sqlite3";
import { type SqlBool, sql } from "kysely";
import type { Db, Engine, Searchable } from "./engine.ts";
import { statementCache } from "./sqlite-statements.ts";
import { HEADING_WEIGHT } from "./words.ts";

/** Further trigrams of a long term cost more to look up than the candidates that they rule out. */
const TRIGRAMS_PER_TERM = 12;

const MAX_PENDING = 200;

export const sqliteSearch = {
  async createSearchIndexes(db) {
    // Without positions the index is half the size, but it only names candidates, which `contains` then checks.
    await sql`create virtual table trigrams using fts5(
      text, content='', contentless_delete=1, detail=none, tokenize='trigram case_sensitive 1')`.execute(db);
    await sql`create virtual table stems using fts5(
      heading, body, content='', contentless_delete=1, tokenize='ascii')`.execute(db);
    await sql`create trigger unindex after delete on entries begin
      delete from trigrams where rowid = old.seq;
      delete from stems where rowid = old.seq;
    end`.execute(db);
  },

  async countUnindexed(db) {
    const { rows } = await sql`select seq from entries
      where seq not in (select rowid from trigrams) or seq not in (select rowid from stems)`.execute(db);
    return rows.length;
  },

  contains: (column, term) => sql<SqlBool>`instr(${sql.ref(column)}, ${term}) > 0`,

  mayContain(terms) {
    const match = terms.flatMap(trigrams).map(literal).join(" ");
    return match ? sql<SqlBool>`entries.seq in (select rowid from trigrams(${match}))` : undefined;
  },

  ranking: (words) =>
    sql`(select rowid as entry, -bm25(stems, ${sql.lit(HEADING_WEIGHT)}) as score from stems(${words.map(literal).join(" OR ")}))`,
} satisfies Partial<Engine>;

/** FTS5 writes a segment whenever another statement comes between two of its inserts, so they wait and go in together. */
export function sqliteIndexer(connection: Database) {
  const prepare = statementCache(connection);
  const pending = new Map<bigint, [folded: string, heading: string, body: string]>();

  function flush() {
    const rows = [...pending];
    pending.clear();
    const placeholders = (row: string) => Array(rows.length).fill(row).join();
    if (rows.length === 0) return;
    prepare(`insert or replace into trigrams (rowid, text) values ${placeholders("(?, ?)")}`).run(
      rows.flatMap(([seq, [folded]]) => [seq, folded]),
    );
    prepare(`insert or replace into stems (rowid, heading, body) values ${placeholders("(?, ?, ?)")}`).run(
      rows.flatMap(([seq, [, ...stems]]) => [seq, ...stems]),
    );
  }

  return {
    async index(_db: Db, seq: number, { folded, heading, body }: Searchable) {
      pending.set(BigInt(seq), [folded, heading.join(" "), body.join(" ")]);
      if (pending.size >= MAX_PENDING) flush();
    },
    /** Wraps the work of a transaction. */
    async during<T>(work: () => Promise<T>): Promise<T> {
      pending.clear();
      const result = await work();
      flush();
      return result;
    },
  };
}

function trigrams(term: string) {
  const characters = [...term];
  const all = characters.slice(2).map((_, start) => characters.slice(start, start + 3).join(""));
  const step = Math.ceil(all.length / TRIGRAMS_PER_TERM);
  return all.filter((_, index) => index % step === 0);
}

const literal = (token: string) => `"${token.replaceAll('"', '""')}"`;
