import { type SqlBool, sql } from "kysely";
import { codeOf, Failure, messageOf } from "../../common/failure.ts";
import type { Db, Engine } from "./engine.ts";
import { HEADING_WEIGHT } from "./words.ts";

/** A tsvector holds at most 1 MB. */
const MAX_VECTOR_BYTES = 900_000;
const MAX_POSITIONS = 20;

const SUBSTRING_COLUMNS = [
  ["entries", "foldedAuthor"],
  ["entries", "foldedTitle"],
  ["foldedTexts", "foldedDecision"],
  ["factSheets", "key"],
] as const;

export const postgresSearch = {
  async createSearchIndexes(db) {
    const operators = sql.id(await installTrigrams(db), "gin_trgm_ops");
    for (const [table, column] of SUBSTRING_COLUMNS) {
      await sql`create index on ${sql.table(table)} using gin (${sql.ref(column)} ${operators})`.execute(db);
    }
    await sql`create table stems (entry integer primary key references entries on delete cascade, vector tsvector not null)`.execute(
      db,
    );
    await sql`create index on stems using gin (vector)`.execute(db);
  },

  async countUnindexed(db) {
    return (await sql`select seq from entries except select entry from stems`.execute(db)).rows.length;
  },

  async index(db, seq, { heading, body }) {
    await sql`insert into stems values (${seq}, ${vectorOf(heading, body)}::tsvector)
      on conflict (entry) do update set vector = excluded.vector`.execute(db);
  },

  contains: (column, term) => sql<SqlBool>`${sql.ref(column)} like ${`%${term.replace(/[\\%_]/g, "\\$&")}%`}`,

  // ts_rank does not know how rare a word is, so each stem is ranked alone and then weighted as BM25 does.
  ranking: (stems) => sql`(
    select entry, sum(rank * ln(1 + ((select count(*) from stems) - holders + 0.5) / (holders + 0.5))) as score
    from (
      select entry, count(*) over (partition by stem) as holders,
        ts_rank(array[${sql.lit(1 / HEADING_WEIGHT)}, 0, 0, 1]::real[], vector, stem, 1) as rank
      from unnest(${stems.map(lexeme)}::tsquery[]) as stem join stems on vector @@ stem
    ) as hits
    group by entry)`,
} satisfies Partial<Engine>;

/** Returns the schema that the extension is in. */
async function installTrigrams(db: Db): Promise<string> {
  await sql`create extension if not exists pg_trgm`.execute(db).catch((error) => {
    const fix =
      codeOf(error) === "42501"
        ? "Have an administrator run CREATE EXTENSION pg_trgm in it"
        : "Install PostgreSQL's contrib modules, and run CREATE EXTENSION pg_trgm";
    throw new Failure("UNAVAILABLE", `The database lacks the extension pg_trgm (${messageOf(error)}). ${fix}.`);
  });
  const { rows } = await sql<{ name: string }>`select nspname as name
    from pg_extension join pg_namespace on pg_namespace.oid = extnamespace where extname = 'pg_trgm'`.execute(db);
  return rows[0]?.name ?? "public";
}

/** A stem has only letters and digits. */
const lexeme = (stem: string) => `'${stem}'`;

/** Written out here, because PostgreSQL's own parser splits words by the database's locale. Positions serve only as counts. */
function vectorOf(heading: string[], body: string[]): string {
  const positions = new Map<string, string[]>();
  let bytes = 0;
  for (const [index, stem] of [...heading, ...body].entries()) {
    const own = positions.get(stem) ?? [];
    if (own.length >= MAX_POSITIONS) continue;
    bytes += own.length > 0 ? 2 : Buffer.byteLength(stem) + 10;
    if (bytes > MAX_VECTOR_BYTES) break;
    positions.set(stem, [...own, `${own.length + 1}${index < heading.length ? "A" : ""}`]);
  }
  return [...positions].map(([stem, own]) => `${lexeme(stem)}:${own}`).join(" ");
}
