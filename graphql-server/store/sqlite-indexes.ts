import type { Database } from "better-sqlite3";
import { sql } from "kysely";
import type { Db, Engine, Searchable } from "./engine.ts";
import { preparer } from "./sqlite-prepare.ts";

const MAX_PENDING = 200;
const MAX_PENDING_CHARS = 1_000_000;

/** The FTS5 tables: their columns, their options, and what they hold of an entry. */
const INDEXES = [
  {
    // Without positions the index is half the size, but it only names candidates, which `contains` then checks.
    table: "trigrams",
    columns: "text",
    options: "detail=none, tokenize='trigram case_sensitive 1'",
    row: ({ decision, fields }: Searchable) => [[decision, ...fields].join("\n")],
  },
  {
    // A candidate with a word that starts with the term needs no check, so counting a common word reads few texts.
    table: "words",
    columns: "text",
    options: "detail=none, tokenize='ascii'",
    row: ({ decision }: Searchable) => [decision],
  },
  {
    table: "stems",
    columns: "heading, body",
    options: "tokenize='ascii'",
    row: ({ heading, body }: Searchable) => [heading.join(" "), body.join(" ")],
  },
];

export const sqliteIndexes = {
  async createSearchIndexes(db) {
    for (const { table, columns, options } of INDEXES) {
      await sql
        .raw(`create virtual table ${table} using fts5(${columns}, content='', contentless_delete=1, ${options})`)
        .execute(db);
    }
    const deletes = INDEXES.map(({ table }) => `delete from ${table} where rowid = old.seq;`);
    await sql.raw(`create trigger unindex after delete on entries begin ${deletes.join(" ")} end`).execute(db);
  },

  async countUnindexed(db) {
    const missing = INDEXES.map(({ table }) => `seq not in (select rowid from ${table})`);
    return (await sql.raw(`select seq from entries where ${missing.join(" or ")}`).execute(db)).rows.length;
  },
} satisfies Partial<Engine>;

/** FTS5 writes a segment whenever another statement comes between two of its inserts, so they wait and go in together. */
export function sqliteIndexer(connection: Database) {
  const prepare = preparer(connection);
  const pending = new Map<bigint, Searchable>();

  function flush() {
    if (pending.size === 0) return;
    for (const { table, columns, row } of INDEXES) {
      const rows = [...pending].map(([seq, text]) => [seq, ...row(text)]);
      const values = rows.map((row) => `(${row.map(() => "?")})`);
      prepare(`insert or replace into ${table} (rowid, ${columns}) values ${values}`).run(rows.flat());
    }
    pending.clear();
  }

  return {
    async index(_db: Db, seq: number, text: Searchable) {
      pending.set(BigInt(seq), text);
      const chars = [...pending.values()].reduce((sum, { decision }) => sum + decision.length, 0);
      if (pending.size >= MAX_PENDING || chars > MAX_PENDING_CHARS) flush();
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
