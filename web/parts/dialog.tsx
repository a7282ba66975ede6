import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApiError, refresh } from "../api.ts";
import { recall, remember } from "../storage.ts";
import { Problem } from "./basics.tsx";

interface Props {
  /** On the button that opens the dialog. */
  label: string;
  /** On the button that does it, if that differs. */
  verb?: string;
  question: string;
  tone?: "primary" | "danger";
  children?: ComponentChildren;
  /** Gets the values of the dialog's fields. */
  action(values: Record<string, string>): Promise<unknown>;
}

/** A button that asks before it acts. */
export function Action(props: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class={props.tone} onClick={() => setOpen(true)}>
        {props.label}
      </button>
      {open && <Dialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function Dialog({ label, verb = label, question, tone, children, action, onClose }: Props & { onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const [error, setError] = useState<ApiError>();
  const [busy, setBusy] = useState(false);
  useLayoutEffect(() => dialog.current?.showModal(), []);

  async function submit(form: HTMLFormElement) {
    const values = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    setBusy(true);
    try {
      await action(values);
      dialog.current?.close();
    } catch (failure) {
      if (!(failure instanceof ApiError)) throw failure;
      setError(failure);
      if (failure.code === "CONFLICT") refresh();
    } finally {
      setBusy(false);
    }
  }

  // After a conflict the person has to read the new version, so the dialog offers only to close.
  const stale = error?.code === "CONFLICT";
  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void submit(event.currentTarget);
        }}
      >
        <h2 id={heading}>{question}</h2>
        {children}
        {error && (
          <Problem>
            {stale
              ? "Someone has changed this decision meanwhile. Nothing was saved; read it again first."
              : error.message}
          </Problem>
        )}
        <div class="buttons">
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button type="submit" class={tone === "danger" ? "danger solid" : "primary"} disabled={busy || stale}>
            {verb}
          </button>
        </div>
      </form>
    </dialog>
  );
}

/** The fields `editor` and `reason`, for the history. */
export const Signature = ({ reason, onReason }: { reason?: string; onReason?(reason: string): void }) => (
  <div class="pair">
    <label>
      Your name
      <input
        name="editor"
        autocomplete="name"
        defaultValue={recall("name")}
        onInput={(event) => remember("name", event.currentTarget.value)}
      />
    </label>
    <label>
      Reason for the change
      <input
        name="reason"
        autocomplete="off"
        defaultValue={reason}
        onInput={(event) => onReason?.(event.currentTarget.value)}
      />
    </label>
  </div>
);
