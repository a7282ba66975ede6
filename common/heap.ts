import { setFlagsFromString } from "node:v8";

/**
 * For programs through which a whole log passes. On a machine with much memory, V8 lets the heap grow to four times what
 * is in use before it collects. Call this after start-up: a changed flag makes Node's own modules slower to load.
 */
export const keepHeapSmall = () => setFlagsFromString("--heap-growing-percent=20");

/** Saves up to 30 MB more, for more frequent collections of short-lived objects. */
export const keepNurserySmall = () => setFlagsFromString("--semi-space-growth-factor=1");
