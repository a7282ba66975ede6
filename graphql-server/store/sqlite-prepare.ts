import type { Database, Statement } from "better-sqlite3";

const MAX_STATEMENTS = 500;

/** Prepares each text once. */
export function preparer(connection: Database): (text: string) => Statement {
  const statements = new Map<string, Statement>();
  return (text) => {
    let statement = statements.get(text);
    if (!statement) {
      if (statements.size >= MAX_STATEMENTS) statements.clear();
      statement = connection.prepare(text);
      statements.set(text, statement);
    }
    return statement;
  };
}
