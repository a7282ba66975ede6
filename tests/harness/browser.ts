import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { atEnd } from "./processes.ts";

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
  const candidates = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM_PATH || candidates.find((path) => existsSync(path));
  if (!found) throw new Error("Chromium is not on the PATH. Install it, or set CHROMIUM_PATH.");
  return found;
}

let browser;

/** A page in a fresh profile. `problems` collects its errors, and its requests to any other host. */
export async function openPage(url, options = {}) {
  if (!browser) {
    browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
    atEnd(() => browser.close());
  }
  const page = await (await browser.newContext(options)).newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  await page.route(
    (target) => target.origin !== new URL(url).origin,
    (route) => problems.push(route.request().url()) && route.abort(),
  );
  await page.goto(url);
  return { page, problems };
}
