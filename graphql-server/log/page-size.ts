/** How many items go into a page that ends with the one that reaches `maxChars`. This bounds the server's memory. */
export function howManyFit(items: { size: number }[], maxChars: number): number {
  let chars = 0;
  for (const [index, { size }] of items.entries()) {
    if (chars >= maxChars) return index;
    chars += size;
  }
  return items.length;
}
