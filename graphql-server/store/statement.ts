import type { Compilable, CompiledQuery } from "kysely";
import type { Db, Engine, Store } from "./engine.ts";

/** Stands for a value while a query is compiled. */
class Slot {
  constructor(readonly read: (values: Record<string, unknown>) => unknown) {}
}

/**
 * A query that is built and compiled once, for the paths on which that would cost more than running it. `build` must
 * only pass the values on, never look at them, and they must always have the same names. Each length of an array among them is compiled separately.
 */
export function statement<Values extends object, Row>(build: (db: Db, values: Values) => Compilable<Row>) {
  const byEngine = new WeakMap<Engine, Map<string, CompiledQuery<Row>>>();

  return async ({ db, engine }: Store, given: Values): Promise<Row[]> => {
    const values = given as Record<string, unknown>;
    const byShape = byEngine.get(engine) ?? new Map<string, CompiledQuery<Row>>();
    let shape = "";
    for (const name in values) if (Array.isArray(values[name])) shape += ` ${values[name].length}`;

    let query = byShape.get(shape);
    if (!query) {
      query = build(db, slotsFor(values) as Values).compile();
      if (byShape.size < 100) byEngine.set(engine, byShape.set(shape, query));
    }
    const parameters = query.parameters.map((each) => (each instanceof Slot ? each.read(values) : each));
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}

function slotsFor(values: Record<string, unknown>) {
  const slots = Object.entries(values).map(([name, value]) => [
    name,
    Array.isArray(value)
      ? value.map((_, index) => new Slot((all) => Object(all[name])[index]))
      : new Slot((all) => all[name] ?? null),
  ]);
  return Object.fromEntries(slots);
}
