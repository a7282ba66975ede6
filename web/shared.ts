import { useLayoutEffect, useState } from "preact/hooks";

/** A value outside of any component. Those that `use` it are drawn again when it is set. */
export function shared<T>(value: T) {
  const listeners = new Set<() => void>();
  return {
    get: () => value,
    set(next: T) {
      value = next;
      for (const listener of listeners) listener();
    },
    use() {
      const [, redraw] = useState({});
      useLayoutEffect(() => {
        const listener = () => redraw({});
        listeners.add(listener);
        return () => listeners.delete(listener);
      }, []);
      return value;
    },
  };
}
