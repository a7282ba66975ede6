import { beforeEach, expect, test } from "vitest";
import { stdioDoor } from "./harness/doors.ts";
import { mcpOrigin } from "./harness/processes.ts";
import { startStack } from "./harness/stack.ts";

const log = await startStack();
beforeEach(log.clear);

async function fill(count, fields = {}) {
  const entries = [];
  for (let n = 0; n < count; n++) entries.unshift(await log.create({ title: `Entry ${n}`, ...fields }));
  return entries;
}

test("without a limit every entry comes, in one block", async () => {
  const entries = await fill(230);
  expect(await log.blocks("adl_list")).toEqual({ value: entries });
  expect(await log.blocks("adl_list", { limit: 150 })).toEqual({
    value: entries.slice(0, 150),
    total: 230,
    nextCursor: expect.any(String),
  });

  const response = await fetch(`${mcpOrigin(log.env)}/api/entries`);
  expect(response.headers.get("x-total-count")).toBe("230");
  expect(await response.json()).toEqual(entries);
  expect((await log.gql("{ entries { nodes { id } } }")).entries.nodes).toHaveLength(100);
});

test("writes between pages neither skip nor repeat the other entries", async () => {
  const entries = await fill(6);
  const first = await log.blocks("adl_list", { limit: 3 });
  await log.delete(entries[2].id);
  await log.update(entries[0].id, { title: "Changed" });
  await log.create();
  expect(await log.blocks("adl_list", { limit: 3, cursor: first.nextCursor })).toEqual({ value: entries.slice(3) });
});

test("a cursor is refused with other filters", async () => {
  await fill(2);
  const { nextCursor } = await log.blocks("adl_search", { title: "entry", limit: 1 });
  await expect(log.search({ title: "try", cursor: nextCursor })).rejects.toThrow(/belongs to other filters/);
});

test("/api/entries links to its next page", async () => {
  const entries = await fill(5, { author: "R&D <ö>" });
  const seen = [];
  for (let path = `/api/entries?limit=2&author=${encodeURIComponent("&D <ö>")}`; path; ) {
    const response = await fetch(mcpOrigin(log.env) + path);
    expect(response.headers.get("x-total-count")).toBe("5");
    seen.push(...(await response.json()));
    path = /^<(.*)>; rel="next"$/.exec(response.headers.get("link") ?? "")?.[1];
  }
  expect(seen).toEqual(entries);
});

test("a summary has an excerpt around the match in place of the text", async () => {
  await log.create({ decision: `Start. ${"words ".repeat(200)}the Needle ${"words ".repeat(200)}` });
  const [found] = await log.search({ decision: "needle", view: "summary" });
  expect(found).not.toHaveProperty("decision");
  expect(found.excerpt).toMatch(/^…words .* the Needle .* words…$/);
  expect((await log.list({ view: "summary" }))[0].excerpt).toMatch(/^Start\./);
});

test("a result over the size budget is cut between entries, says so, and can be continued", async () => {
  const entries = await fill(12, { decision: "x".repeat(400) });
  const tight = await stdioDoor({ ...log.env, ADL_MAX_RESULT_CHARS: "2500" });

  const { content } = await tight.call("adl_list", {});
  const size = content[0].text.length + content[1].text.length;
  expect(size).toBeLessThanOrEqual(2500);
  expect(size + JSON.stringify(entries[0]).length).toBeGreaterThan(2500);
  expect(JSON.parse(content[1].text)).toMatchObject({ total: 12, notes: [expect.stringContaining("2500")] });

  const seen = [];
  let page;
  do {
    page = await tight.blocks("adl_list", { cursor: page?.nextCursor });
    seen.push(...page.value);
  } while (page.nextCursor);
  expect(seen).toEqual(entries);

  await log.create({ decision: "x".repeat(5000) });
  expect(await tight.blocks("adl_list")).toMatchObject({ value: [{ decision: "x".repeat(5000) }], total: 13 });
});

test("a GraphQL page of very long entries ends early, and leads on", async () => {
  await fill(18, { decision: "x".repeat(500_000) });
  const { entries } = await log.gql("{ entries { nodes { id } notes pageInfo { hasNextPage } } }");
  expect(entries).toMatchObject({
    nodes: { length: 16 },
    notes: [expect.stringContaining("early")],
    pageInfo: { hasNextPage: true },
  });
  expect(await log.list({ view: "summary" })).toHaveLength(18);
});
