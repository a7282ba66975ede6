// The browser's storage may be full or switched off. The app then works on without it.

export function recall<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(`adl ${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Forgets the key when the value is undefined. Returns whether it worked. */
export function remember(key: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(`adl ${key}`);
    else localStorage.setItem(`adl ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
