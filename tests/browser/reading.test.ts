import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { violations } from "../harness/accessibility.ts";
import { writeFiles } from "../harness/processes.ts";
import { visit } from "../harness/site.ts";
import { startLog } from "../harness/stack.ts";

const log = await startLog();
const factSheets = ["Order Service"];
const decision =
  "## Why\n\n| A | B |\n| --- | --: |\n| one | two |\n\n```js\nlet x;\n```\n\n```mermaid\nflowchart LR\n  Cart --> Paid\n```\n";

for (let n = 1; n <= 30; n++) await log.create({ title: `Filler ${n}`, decision: "Nothing much.", project: "filler" });
const old = await log.create({ title: "Poll for orders", status: "Approved", factSheets, project: "shop" });
const next = await log.create({
  title: "Publish events",
  status: "Approved",
  factSheets,
  project: "shop",
  supersedes: [old.id],
  decision,
});
const proposal = await log.create({
  title: "Retry deliveries",
  decision: "Back off.",
  factSheets,
  project: "shop",
  amends: [next.id],
});
await log.update(next.id, { decision: `${decision}\nOne more line.\n` });

test("the log is searched as one types, marks the matches, and keeps its state in the URL", async () => {
  const { page, titles, sees, problems } = await visit(log, "/");
  await page.getByLabel("Search").pressSequentially("kaf pol");
  await expect.poll(titles).toEqual(["Poll for orders"]);
  expect(await page.locator("mark").allInnerTexts()).toEqual(["Pol", "Kaf"]);
  expect(await page.locator(".headline a").evaluate((link) => getComputedStyle(link).textDecorationLine)).toBe(
    "line-through",
  );

  await page.getByLabel("Search").fill("why do we keep retrying?");
  await sees("These come closest");
  await page.getByLabel("Status").selectOption("Proposed");
  await page.reload();
  await expect.poll(titles).toEqual(["Retry deliveries"]);
  expect(await page.getByLabel("Search").inputValue()).toBe("why do we keep retrying?");
  expect(problems).toEqual([]);
});

test("filters combine, and pages lead both ways", async () => {
  const { page, titles, follow } = await visit(log, "/");
  await follow("Older");
  await expect.poll(titles).toHaveLength(8);
  await follow("Newer");
  await expect.poll(titles).toHaveLength(25);
  for (const [label, option] of [
    ["Project", "shop"],
    ["Fact sheet", "Order Service"],
    ["Standing", "Current"],
  ]) {
    await page.getByRole("combobox", { name: label }).selectOption(option);
  }
  await expect.poll(titles).toEqual(["Retry deliveries", "Publish events"]);
});

test("the first page loads at most 150 KB of gzipped script", async () => {
  const { page, sees } = await visit(log, "/");
  await sees("33 decisions");
  const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const scripts = await Promise.all(
    urls.filter((url) => url.endsWith(".js")).map(async (url) => (await fetch(url)).arrayBuffer()),
  );
  expect(scripts).not.toEqual([]);
  expect(scripts.reduce((sum, script) => sum + gzipSync(script).length, 0)).toBeLessThan(150_000);
});

test("a superseded entry leads to its successor, whose tables, code and diagram are rendered", async () => {
  const { page, sees, problems } = await visit(log, `/entries/${old.id}`);
  await sees("no longer applies", ".banner");
  expect(await page.locator("iframe").count()).toBe(0);
  await page.locator(".banner a").click();

  await sees("Publish events", "h1");
  await sees("two", ".prose td[align=right]");
  await sees("let x;", ".prose pre");
  await expect.poll(() => page.locator(".diagram img").evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  expect(problems).toEqual([]);

  await page.emulateMedia({ media: "print" });
  expect([await page.locator(".top").isVisible(), await page.locator(".facts").isVisible()]).toEqual([false, true]);
});

test.each([`/entries/${old.ref}`, "/fact-sheets?name=order+service", "/projects?name=shop"])(
  "the picture on %s is made of links",
  async (path) => {
    const { page, sees } = await visit(log, path);
    await expect.poll(() => page.locator(".edge text").allTextContents()).toEqual(["supersedes", "would amend"]);
    await page.locator(".node", { hasText: "Retry deliveries" }).click();
    await sees("Retry deliveries", "h1");
  },
);

test("a fact sheet shows what governs it, what is proposed and what once applied", async () => {
  const { page, follow, sees } = await visit(log, "/fact-sheets");
  await follow("Order Service");
  await sees("No longer applies");
  expect(await page.locator("main").innerText()).toMatch(
    /In force 1\nPublish events.*Proposed 1\nRetry.*No longer applies 1\nPoll/s,
  );
});

test("links between imported files lead to their entries", async () => {
  const log = await startLog();
  const files = {
    "a/0001-one.md": "# One\n\n## Context\n\nSee [the other](../b/0002-zwö.md#top) and [nothing](gone.md).\n",
    "b/0002-zwö.md": "# Two\n\n## Context\n\nText.\n",
  };
  await log.import(writeFiles(files));
  const { page, follow, sees } = await visit(log, "/entries/decisions/ADR-1");
  await page.getByRole("link", { name: "the other" }).waitFor();
  expect(await page.getByRole("link", { name: "nothing" }).count()).toBe(0);
  await follow("the other");
  await sees("Two", "h1");
});

test("an empty log says how to begin, and a failed load can be tried again", async () => {
  const { page, sees, follow, press } = await visit(await startLog(), "/");
  await sees("adl config claude-desktop");
  await sees("adl import");
  expect(await violations(page)).toEqual([]);

  await page.context().setOffline(true);
  await follow("Projects");
  await sees("cannot be reached");
  await page.context().setOffline(false);
  await press("Try again");
  await sees("No decision belongs to a project");
});

test.each([
  ["light", 1200],
  ["dark", 1200],
  ["light", 360],
])("every page is accessible in %s at %i pixels, and does not scroll sideways", async (colorScheme, width) => {
  const { page } = await visit(log, "/", { colorScheme, viewport: { width, height: 800 } });
  const entry = `/entries/${next.id}`;
  for (const path of [
    "/?q=orders",
    entry,
    `${entry}/history`,
    `${entry}/edit`,
    `/entries/${old.id}`,
    `/entries/${proposal.id}`,
    "/entries/none",
    "/fact-sheets",
    "/fact-sheets?name=Order+Service",
    "/projects?name=shop",
  ]) {
    await page.goto(new URL(path, page.url()).href, { waitUntil: "networkidle" });
    expect(await violations(page), path).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBeLessThanOrEqual(width);
  }
});

test("no words of a decision vanish, and Back returns to where the reader was", async () => {
  const { id } = await log.create({
    decision: "Returns List<String> for <tenant-id>.[^1]\n\n[^1]: footnote\n\n- [x] done",
  });
  const { page, sees, follow } = await visit(log, `/entries/${id}`);
  for (const text of ["List<String> for <tenant-id>", "footnote", "☑ done"]) await sees(text, ".prose");

  await follow("Decisions");
  await follow("Filler 15");
  await sees("Filler 15", "h1");
  await page.goBack();
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(500);
  expect((await page.goto(new URL("/nothing", page.url()).href)).status()).toBe(404);
  await sees("There is no such page");
});
