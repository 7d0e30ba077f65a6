import type { JSX } from 'preact';

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  values: readonly Value[];
  words?: (value: Value) => string;
  choose: (value: Value) => void;
}

export function Choice<Value>({
  label,
  value,
  values,
  words = String,
  choose,
}: ChoiceProps<Value>): JSX.Element {
  return (
    <label>
      {label}
      <select
        aria-label={label}
        value={String(value)}
        onChange={(event) => choose(values[event.currentTarget.selectedIndex])}
      >
        {values.map((each) => (
          <option key={each} value={String(each)}>
            {words(each)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Check({
  label,
  isOn,
  set,
}: {
  label: string;
  isOn: boolean;
  set: (isOn: boolean) => void;
}): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={isOn} onChange={(event) => set(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

/** The usual values of a choice, and among them the present one, which a link or a record may have set otherwise. */
export const including = (value: number, usual: readonly number[]): number[] =>
  [...new Set([...usual, value])].sort((a, b) => a - b);
