import { expect } from "vitest";
import { openPage } from "./browser.ts";
import { graphqlOrigin } from "./processes.ts";

/** Opens a path of a log's web UI, with short ways to do what a person does. */
export async function visit(log, path, options = {}) {
  const { page, problems } = await openPage(graphqlOrigin(log.env) + path, options);
  page.setDefaultTimeout(20_000);
  const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
  return {
    page,
    problems,
    press,
    follow: (name) => page.getByRole("link", { name, exact: true }).first().click(),
    fill: (label, text) => page.getByLabel(label).fill(text),
    sees: (text, selector = "main") => expect.poll(() => page.locator(selector).first().innerText()).toContain(text),
    titles: () => page.locator(".headline a").allInnerTexts(),
    async confirm(name, verb = name) {
      await press(name);
      await press(verb, page.getByRole("dialog"));
    },
  };
}
