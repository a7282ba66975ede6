// The browser's storage may be full or switched off. The app then works on without it.

/** What this tab remembered, else what any tab did last. So two tabs keep their drafts apart, and closing one loses nothing. */
export function recall<T>(key: string): T | undefined {
  try {
    return (
      JSON.parse(sessionStorage.getItem(`adl ${key}`) ?? localStorage.getItem(`adl ${key}`) ?? "null") ?? undefined
    );
  } catch {
    return undefined;
  }
}

/** Forgets the key when the value is undefined. Returns whether it worked. */
export function remember(key: string, value: unknown): boolean {
  try {
    for (const storage of [localStorage, sessionStorage]) {
      if (value === undefined) storage.removeItem(`adl ${key}`);
      else storage.setItem(`adl ${key}`, JSON.stringify(value));
    }
    return true;
  } catch {
    return false;
  }
}
