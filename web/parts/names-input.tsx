import { useId } from "preact/hooks";

interface Props {
  label: string;
  placeholder: string;
  names: string[];
  suggestions?: string[];
  onChange(names: string[]): void;
}

/** A list of names. Enter, or leaving the field, adds what was typed. */
export function NamesInput({ label, placeholder, names, suggestions = [], onChange }: Props) {
  const id = useId();

  function add(input: HTMLInputElement) {
    const typed = input.value.trim();
    const same = (name: string) => name.toLowerCase() === typed.toLowerCase();
    input.value = "";
    if (typed && !names.some(same)) onChange([...names, suggestions.find(same) ?? typed]);
  }

  return (
    <div class="names">
      <label for={id}>{label}</label>
      <input
        id={id}
        list={`${id}-list`}
        placeholder={placeholder}
        autocomplete="off"
        onBlur={(event) => add(event.currentTarget)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.isComposing) return;
          event.preventDefault();
          add(event.currentTarget);
        }}
      />
      <datalist id={`${id}-list`}>
        {suggestions.map((name) => !names.includes(name) && <option key={name} value={name} />)}
      </datalist>
      <div class="chosen">
        {names.map((name) => (
          <button
            key={name}
            type="button"
            class="chip"
            aria-label={`Remove ${name}`}
            onClick={() => onChange(names.filter((other) => other !== name))}
          >
            {name} ×
          </button>
        ))}
      </div>
    </div>
  );
}
