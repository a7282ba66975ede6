import fc from "fast-check";
import { expect, test } from "vitest";
import { startLog } from "./harness/stack.ts";

const log = await startLog();

const step = fc.record({
  action: fc.constantFrom("create", "create", "update", "update", "update", "delete"),
  pick: fc.nat(),
  status: fc.constantFrom("Proposed", "Approved", "Approved", undefined),
  standing: fc.constantFrom("Current", "Deprecated", "Rejected", ...Array(6).fill(undefined)),
  targets: fc.option(fc.array(fc.nat(), { maxLength: 2 }), { nil: undefined, freq: 2 }),
});

// The rules, read plainly. An entry is { id, status, standing, supersedes }.
const successorsOf = (entries, { id }) => entries.filter((e) => e.status === "Approved" && e.supersedes.includes(id));

function reaches(entries, from, id) {
  return from === id || entries.find((e) => e.id === from).supersedes.some((next) => reaches(entries, next, id));
}

function isRefused(entries, entry, askedStanding) {
  if (entry.status === "Approved" && entry.standing === "Rejected") return true;
  if (askedStanding === "Current" && successorsOf(entries, entry).length > 0) return true;
  return entry.supersedes.some((target) => reaches(entries, target, entry.id));
}

function settle(entries, released) {
  for (const entry of entries) {
    const replaced = successorsOf(entries, entry).length > 0;
    if (replaced && entry.standing === "Current") entry.standing = "Superseded";
    if (!replaced && entry.standing === "Superseded") entry.standing = released;
  }
}

test("random creates, links, approvals and deletes keep every rule", async () => {
  let runs = 0;
  const property = fc.asyncProperty(fc.array(step, { minLength: 20, maxLength: 35 }), async (steps) => {
    const project = `run ${runs++}`;
    const entries = [];
    let lastNumber = 0;

    for (const { action, pick, status, standing, targets } of steps) {
      const supersedes = entries.length > 0 ? targets?.map((n) => entries[n % entries.length].id) : undefined;
      const old = action === "create" ? undefined : entries[pick % entries.length];

      if (old && action === "delete") {
        await log.delete(old.id);
        entries.splice(entries.indexOf(old), 1);
        for (const entry of entries) entry.supersedes = entry.supersedes.filter((id) => id !== old.id);
        settle(entries, "Deprecated");
      } else {
        const next = {
          id: old?.id,
          status: status ?? old?.status ?? "Proposed",
          standing: standing ?? old?.standing ?? "Current",
          supersedes: supersedes ?? old?.supersedes ?? [],
        };
        const write = old
          ? log.update(old.id, { status, standing, supersedes })
          : log.create({ status: next.status, standing, supersedes, project, factSheets: [project] });
        if (isRefused(entries, next, standing)) await expect(write).rejects.toThrow(/cannot|cycle/);
        else {
          const { id, number } = await write;
          if (old) Object.assign(old, next);
          else {
            expect(number).toBe(++lastNumber);
            entries.unshift({ ...next, id });
          }
          settle(entries, "Current");
        }
      }

      const ids = (list = []) => list.map(({ id }) => id).sort();
      const listed = await log.list({ project });
      expect(listed.map((e) => [e.id, e.status, e.standing, ids(e.supersedes), ids(e.supersededBy)])).toEqual(
        entries.map((e) => [
          e.id,
          e.status,
          e.standing,
          [...new Set(e.supersedes)].sort(),
          ids(successorsOf(entries, e)),
        ]),
      );
      expect(await log.search({ governs: project })).toEqual(
        listed.filter((e) => e.status === "Approved" && e.standing === "Current"),
      );
      const one = listed[pick % listed.length];
      if (one) expect(await log.get(one.ref)).toEqual(one);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 15, endOnFailure: true });
});
