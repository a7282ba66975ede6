import type { Draw } from "./diagram-frame.ts";

let workshop: Promise<Draw> | undefined;

function openWorkshop() {
  return new Promise<Draw>((resolve) => {
    const frame = Object.assign(document.createElement("iframe"), {
      src: "/diagram.html",
      className: "workshop",
      inert: true,
    });
    frame.addEventListener("load", () => resolve(Object(frame.contentWindow).draw));
    document.body.append(frame);
  });
}

/** Puts a picture in place of a Mermaid code block. It is an image, in which nothing can run or load. */
export async function drawDiagram(block: HTMLElement) {
  const source = block.textContent ?? "";
  workshop ??= openWorkshop();
  try {
    const { svg, width } = await (await workshop)(source);
    const image = Object.assign(new Image(), {
      src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
      alt: `Diagram: ${source}`,
    });
    if (width > 0) image.width = width;
    block.className = "diagram";
    block.replaceChildren(image);
  } catch {
    block.after(
      Object.assign(document.createElement("p"), {
        className: "quiet",
        textContent: "This diagram could not be drawn.",
      }),
    );
  }
}
