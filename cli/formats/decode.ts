import { badInput } from "../../common/failure.ts";

const SAMPLE_BYTES = 4096;

/** Without a BOM, UTF-16 shows in the zero half of its spaces, digits and line ends, whatever the language. */
function utf16Of(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (!sample.includes(0)) return undefined;
  const zerosAt = (parity: number) => sample.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (bytes.length % 2 === 1 || Math.abs(even - odd) <= sample.length / 50) return undefined;
  return odd > even ? "utf-16le" : "utf-16be";
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder(utf16Of(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    // Unless it streams, Node 20 decodes this as Latin-1, and loses the euro sign and curly quotes.
    return new TextDecoder("windows-1252").decode(bytes, { stream: true });
  }
}

/** Reads UTF-8, UTF-16 or Windows-1252, and drops a BOM. */
export function decodeText(bytes: Uint8Array): string {
  const text = decode(bytes);
  if (text.includes("\0")) throw badInput("The file holds binary data, not text. Save it as UTF-8 text.");
  return text;
}
