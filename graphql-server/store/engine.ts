import type { ColumnDataType, ColumnDefinitionBuilder, Expression, Kysely, RawBuilder, SqlBool } from "kysely";
import type { Failure } from "../../common/failure.ts";
import type { Tables } from "./tables.ts";

export type Db = Kysely<Tables>;

/** What every query takes. Inside `write`, `db` is the transaction. */
export interface Store {
  db: Db;
  engine: Engine;
}

/** An entry as the search indexes take it. */
export interface Searchable {
  /** Its folded decision. */
  decision: string;
  /** Its folded author, title and fact sheets. */
  fields: string[];
  /** The stems of its title and fact sheets. */
  heading: string[];
  /** The stems of its decision. */
  body: string[];
}

/** The entries that may hold some terms. */
interface Candidates {
  /** A condition on `entries`. */
  condition: Expression<SqlBool>;
  /** So few that reading them all takes no time. */
  few: boolean;
}

/** All that differs between databases: the connection, the lock, a few column types and text search. */
export interface Engine {
  db: Db;
  /** For reads that can take long, where `db` would keep other requests waiting. */
  scanner?: Db;
  /** Names the store in a message. */
  name: string;
  /** Runs `work` as the only writer, and resolves once its changes are on disk. A migration has no time limit. */
  transaction<T>(work: (db: Db) => Promise<T>, options?: { isMigration?: boolean }): Promise<T>;
  /** Throws when the store is out of reach. */
  ping(): Promise<void>;
  /** Puts a database error that the user can mend into words. */
  explain(error: unknown): Failure | undefined;
  /** The number of migrations that have run; 0 for an empty database. */
  readFormat(db: Db): Promise<number>;
  backUpBeforeMigration?(format: number): Promise<void>;

  /** What the database finds wrong with itself. */
  findDamage?(): Promise<string[]>;

  /** Text that compares and sorts by code point, whatever the database's collation. */
  textType: Expression<unknown>;
  serialKey: [ColumnDataType, (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder];
  createSearchIndexes(db: Db): Promise<void>;
  /** How many entries the search indexes lack. */
  countUnindexed(db: Db): Promise<number>;
  /** Indexes an entry, by the end of the transaction, in place of what was indexed for it. Deleting the entry drops its index rows. */
  index(db: Db, seq: number, text: Searchable): Promise<void>;
  /** True when the column holds the term. */
  contains(column: string, term: string): Expression<SqlBool>;
  /** Narrows a search for these substrings, where the database does not do that by itself. */
  candidates?(db: Db, terms: string[], options: { onePage: boolean }): Promise<Candidates | undefined>;
  /** A quick condition on `entries` that only entries whose decision holds the term meet, if there is one. */
  surelyContains?(term: string): Expression<SqlBool> | undefined;
  /** The entries that hold any of these stems, each with a score: the higher, the better it fits. */
  ranking(stems: string[]): RawBuilder<{ entry: number; score: number }>;
}

export const write = <T>({ engine }: Store, work: (store: Store) => Promise<T>) =>
  engine.transaction((db) => work({ db, engine }));

/** The same work, with database errors that the user can mend put into words. */
export const explained = <T>({ engine }: Store, work: Promise<T>) =>
  work.catch((error) => Promise.reject(engine.explain(error) ?? error));
