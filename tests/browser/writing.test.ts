import { expect, test } from "vitest";
import { violations } from "../harness/accessibility.ts";
import { visit } from "../harness/site.ts";
import { startLog } from "../harness/stack.ts";

const log = await startLog();
const TEXT = "Text, in Markdown";

test("a decision is written from the outline and approved, by keyboard alone", async () => {
  await log.create({ factSheets: ["Order Service"] });
  const { page, sees, problems } = await visit(log, "/new");
  expect(await page.getByLabel(TEXT).inputValue()).toMatch(/## Context.*## Decision.*## Consequences/s);
  await page.locator('option[value="Order Service"]').waitFor({ state: "attached" });

  async function tabTo(locator) {
    for (
      let presses = 0;
      presses < 40 && !(await locator.evaluate((element) => element === document.activeElement));
      presses++
    ) {
      await page.keyboard.press("Tab");
    }
  }
  for (const [label, text] of [
    ["Title", "By keyboard"],
    ["Author", "Web team"],
    ["Fact sheets", "order service\n"],
    [TEXT, "**Bold** start\n\n"],
  ]) {
    await tabTo(page.getByLabel(label));
    await page.keyboard.type(text);
  }
  await sees("Bold", ".preview strong");
  for (const name of ["Propose", "Approve"]) {
    await tabTo(page.getByRole("button", { name }));
    await page.keyboard.press("Enter");
  }
  await page.getByRole("dialog").waitFor();
  expect(await violations(page)).toEqual([]);
  await page.keyboard.type("The board\n");

  await sees("In force", ".badge");
  const [{ id }] = await log.search({ title: "By keyboard" });
  expect(await log.get(id, { history: true })).toMatchObject({
    factSheets: ["Order Service"],
    history: [{ editor: "The board" }, {}],
  });
  expect(problems).toEqual([]);
});

test.each([
  ["Reject", { status: "Proposed" }, "Rejected"],
  ["Deprecate", { status: "Approved" }, "Deprecated"],
  ["Reinstate", { status: "Approved", standing: "Deprecated" }, "In force"],
])("%s changes the standing", async (action, fields, state) => {
  const { confirm, sees } = await visit(log, `/entries/${(await log.create(fields)).id}`);
  await confirm(action);
  await sees(state, ".badge");
});

test("superseding proposes a successor, and approving that retires the old decision", async () => {
  const old = await log.create({ status: "Approved", factSheets: ["Shop"], project: "web" });
  const { follow, fill, press, confirm, sees } = await visit(log, `/entries/${old.id}`);
  await follow("Supersede");
  await fill("Title", "Successor");
  await fill("Author", "Web team");
  await press("Propose");
  await confirm("Approve");
  await sees(`${old.ref} "Use Kafka" is now Superseded`);
  expect(await log.search({ governs: "Shop" })).toMatchObject([{ title: "Successor", project: "web" }]);
});

test("nobody approves a text that changed after they read it", async () => {
  const { id } = await log.create();
  const { confirm, sees } = await visit(log, `/entries/${id}`);
  await sees("Kafka");
  await log.update(id, { decision: "Swapped." });
  await confirm("Approve");
  await sees("Someone has changed", "dialog");
  expect((await log.get(id)).status).toBe("Proposed");
});

test("delete waits for a confirmation", async () => {
  const entry = await log.create();
  const { confirm, sees } = await visit(log, `/entries/${entry.id}`);
  await confirm("Delete", "Cancel");
  expect(await log.get(entry.id)).toEqual(entry);
  await confirm("Delete", "Delete for good");
  await sees(`${entry.ref} is deleted`);
  await expect(log.get(entry.id)).rejects.toThrow(/not found/);
});

test("a conflict shows the other change and keeps the draft, which is then saved on top", async () => {
  const { id } = await log.create({ decision: "First\r\n\r\nMiddle\r\n\r\nLast\r\n" });
  const { page, fill, press, sees } = await visit(log, `/entries/${id}/edit`);
  await fill(TEXT, "First, mine\n\nMiddle\n\nLast\n");
  await log.update(id, {
    title: "Their title",
    status: "Approved",
    decision: "First\r\n\r\nMiddle\r\n\r\nLast, theirs\r\n",
  });
  await press("Save");

  await sees("Proposed → In force", ".conflict");
  await sees("theirs", ".conflict .diff ins");
  expect(await page.getByLabel(TEXT).inputValue()).toContain("mine");
  await press("Continue with my draft");
  await press("Save");
  await sees("Their title", "h1");
  expect((await log.get(id)).decision).toBe("First, mine\r\n\r\nMiddle\r\n\r\nLast, theirs\r\n");
});

test("a draft survives a failed save and a reload, and is gone once it is saved", async () => {
  const { page, fill, press, sees, follow } = await visit(log, "/new");
  await fill("Title", "Survivor");
  await fill("Author", "Web team");
  await page.context().setOffline(true);
  await press("Propose");
  await sees("Your draft is kept", ".problem");
  await page.context().setOffline(false);

  await page.reload();
  await press("Propose");
  await sees("Survivor", "h1");
  await follow("New decision");
  expect(await page.getByLabel("Title").inputValue()).toBe("");
});

test("the history marks the changed words, and leads back to a revision", async () => {
  const { id } = await log.create();
  await log.update(id, { decision: "Orders are published to NATS." });
  const { page, confirm, sees } = await visit(log, `/entries/${id}/history`);
  await sees("NATS", ".diff");
  expect(await page.locator(".diff :is(del, ins)").allInnerTexts()).toEqual(["Kafka", "NATS"]);
  await confirm("Go back to this", "Go back");
  await sees("published to Kafka", ".prose");
});

test("a fact sheet is merged into another", async () => {
  await log.create({ factSheets: ["Biling"] });
  await log.create({ factSheets: ["Billing"] });
  const { page, press, fill, sees } = await visit(log, "/fact-sheets?name=Biling");
  await press("Rename or merge");
  await fill("New name", "Billing");
  await press("Rename", page.getByRole("dialog"));
  await sees("Proposed 2");
});

test("a draft outlives its entry, and a name that is still being typed is saved with it", async () => {
  const { id } = await log.create();
  const { fill, press, sees } = await visit(log, `/entries/${id}/edit`);
  await fill("Title", "Orphan");
  await log.delete(id);
  await press("Save");
  await sees("was deleted", "h1");
  await fill("Fact sheets", "Half typed");
  await press("Propose");
  await sees("Orphan", "h1");
  await sees("Half typed", ".facts");
});
