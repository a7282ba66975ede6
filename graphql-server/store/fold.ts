/**
 * The form in which text is compared: NFC, without case, with accents. Going through upper case maps ß to ss and
 * joins the variants of other scripts; the lower-casing before it reaches ẞ. That leaves the final sigma, which
 * depends on its place in a word, and the dot that İ leaves on its i.
 */
export function fold(text: string): string {
  if (isAscii(text)) return text.toLowerCase();
  const lower = text.normalize("NFC").toLowerCase().toUpperCase().toLowerCase();
  return lower.replaceAll("ς", "σ").replaceAll("i\u0307", "i").normalize("NFC");
}

export const isAscii = (text: string) => Buffer.byteLength(text) === text.length;
