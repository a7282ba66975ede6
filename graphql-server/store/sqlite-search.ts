import type { Database } from "better-sqlite3";
import { type SqlBool, sql } from "kysely";
import type { Db, Engine, Searchable } from "./engine.ts";
import { statementCache } from "./sqlite-statements.ts";
import { HEADING_WEIGHT } from "./words.ts";

/** Further trigrams of a long term cost more to look up than the candidates that they rule out. */
const TRIGRAMS_PER_TERM = 12;

const FEW = 50;

const MAX_PENDING = 200;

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

export const sqliteSearch = {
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

/** FTS5 writes a segment whenever another statement comes between two of its inserts, so they wait and go in together. */
export function sqliteIndexer(connection: Database) {
  const prepare = statementCache(connection);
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
