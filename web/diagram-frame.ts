import mermaid from "mermaid";

// Mermaid needs inline styles to measure its text. It gets them in this hidden frame, so that the app's policy need not.

export type Draw = (source: string) => Promise<{ svg: string; width: number }>;

let drawn = 0;

const draw: Draw = async (source) => {
  mermaid.initialize({
    startOnLoad: false,
    securityLevel: "strict",
    suppressErrorRendering: true,
    fontFamily: "system-ui, sans-serif",
    theme: "neutral",
  });
  const { svg } = await mermaid.render(`diagram${drawn++}`, source);
  // Mermaid writes HTML, and an image has to be XML.
  const picture = new DOMParser().parseFromString(svg, "text/html").querySelector("svg");
  if (!picture) throw new Error("It is empty.");
  return { svg: new XMLSerializer().serializeToString(picture), width: picture.viewBox.baseVal.width };
};

Object.assign(window, { draw });
