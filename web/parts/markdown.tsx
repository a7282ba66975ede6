import DOMPurify from "dompurify";
import MarkdownIt from "markdown-it";
import { useLayoutEffect, useRef } from "preact/hooks";
import { request } from "../api.ts";
import { drawDiagram } from "../diagrams.ts";
import { FilesDocument } from "../generated.ts";
import { entryPath } from "../navigation.ts";

const parser = new MarkdownIt({ html: true, linkify: true });
parser.linkify.set({ fuzzyLink: false });
parser.renderer.rules.fence = (tokens, index) => {
  const { info = "", content = "" } = tokens[index] ?? {};
  return `<pre${/^mermaid\b/.test(info.trim()) ? " data-diagram" : ""}><code>${parser.utils.escapeHtml(content)}</code></pre>`;
};
// Alignment as an attribute, since the policy forbids inline styles.
parser.core.ruler.push("align", ({ tokens }) => {
  for (const token of tokens)
    token.attrs &&= token.attrs.map(([name, value]) =>
      name === "style" ? ["align", String(value).replace("text-align:", "")] : [name, value],
    );
});

/** Structure only: nothing that runs, loads, takes input, or borrows the app's classes and ids. */
const ALLOWED = {
  ALLOWED_TAGS:
    "a b blockquote br code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img kbd li ol p pre s span strong sub summary sup table tbody td th thead tr ul".split(
      " ",
    ),
  ALLOWED_ATTR: ["href", "src", "alt", "title", "start", "align", "colspan", "rowspan", "data-diagram"],
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
};

// A tag that is not allowed is shown as text: in "List<String>" it is part of what was decided.
for (const type of ["html_inline", "html_block"]) {
  parser.renderer.rules[type] = (tokens, index) =>
    (tokens[index]?.content ?? "").replace(/<(?=\/?([a-z][^\s/>]*))/gi, (open, tag) =>
      ALLOWED.ALLOWED_TAGS.includes(tag.toLowerCase()) ? open : "&lt;",
    );
}
parser.core.ruler.after("inline", "tasks", ({ tokens }) => {
  for (const [index, { children }] of tokens.entries()) {
    const first = tokens[index - 2]?.type === "list_item_open" ? children?.[0] : undefined;
    if (first?.type === "text") first.content = first.content.replace(/^\[ \] /, "☐ ").replace(/^\[x\] /i, "☑ ");
  }
});

/** Front matter is shown as code. A footnote would parse as a link's definition and vanish, but for a word joiner. */
const prepared = (text: string) =>
  text.replace(/^---\r?\n(\w[\w-]*:.*?)\r?\n---(?=\r?\n)/s, "~~~~\n$1\n~~~~").replace(/^(?=\[\^\w+\]:)/gm, "\u2060");

interface Props {
  text: string;
  /** Where the text was imported from, which is what its relative links start at. */
  file?: { project: string | null; source: string | null };
}

export function Markdown({ text, file }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const { project = null, source = null } = file ?? {};

  useLayoutEffect(() => {
    const page = DOMPurify.sanitize(parser.render(prepared(text)), { ...ALLOWED, RETURN_DOM_FRAGMENT: true });
    if (!page) return;
    adapt(page);
    const relative = [...page.querySelectorAll<HTMLAnchorElement>("a[href]")].filter(
      (link) => !/^(#|\/entries\/|\/\/|[a-z][\w+.-]*:)/i.test(link.getAttribute("href") ?? ""),
    );
    // A link that cannot be looked up stays text.
    linkFiles(relative, project, source).catch(() => {});
    const diagrams = [...page.querySelectorAll<HTMLElement>("pre[data-diagram]")];
    container.current?.replaceChildren(page);
    for (const block of diagrams) void drawDiagram(block);
  }, [text, project, source]);

  return <div class="prose" ref={container} />;
}

function adapt(page: DocumentFragment) {
  // An image would tell another host who reads the page, so it becomes a link.
  for (const image of page.querySelectorAll("img")) {
    const link = Object.assign(document.createElement("a"), {
      textContent: `Image: ${image.alt || image.getAttribute("src")}`,
    });
    if (!image.closest("a") && /^https?:/i.test(image.getAttribute("src") ?? ""))
      link.href = image.getAttribute("src") ?? "";
    image.replaceWith(link);
  }
  for (const heading of page.querySelectorAll("h1, h2, h3, h4, h5, h6")) {
    heading.id = `section-${heading.textContent
      .trim()
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-")}`;
    if (heading.tagName === "H1") heading.ariaLevel = "2";
  }
  for (const link of page.querySelectorAll('a[href^="#"]'))
    link.setAttribute("href", `#section-${link.getAttribute("href")?.slice(1).toLowerCase()}`);
  // What scrolls sideways has to be reachable by keyboard.
  for (const wide of page.querySelectorAll<HTMLElement>("pre, table")) wide.tabIndex = 0;
}

/** Points links to other imported files at their entries. */
async function linkFiles(links: HTMLAnchorElement[], project: string | null, source: string | null) {
  const targets = links.map((link) => {
    const href = link.getAttribute("href") ?? "";
    link.removeAttribute("href");
    link.title = href;
    return { link, href };
  });
  if (!source || targets.length === 0) return;

  const base = `file:///${source.split("/").map(encodeURIComponent).join("/")}`;
  const resolve = (href: string) =>
    decodeURIComponent(new URL(href, base).pathname.slice(1).replace(/%(?![\da-f]{2})/gi, "%25")).normalize();
  // A link that was written for another layout often still has the right file name.
  const candidates = (href: string) =>
    [resolve(href), resolve(`./${href.split("/").at(-1)}`)].flatMap((path) => [path, `${path}.md`]);
  const sources = [...new Set(targets.flatMap(({ href }) => candidates(href)))].slice(0, 1000);
  const { entriesBySource } = await request(FilesDocument, { project, sources });
  for (const { link, href } of targets) {
    const [entry] = candidates(href).flatMap((path) => entriesBySource.filter((entry) => entry.source === path));
    if (entry) link.setAttribute("href", entryPath(entry));
  }
}
