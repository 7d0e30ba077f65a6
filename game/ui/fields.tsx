import type { JSX } from 'preact';

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  values: readonly Value[];
  format?: (value: Value) => string;
  /** The server has not confirmed the value. */
  isPending?: boolean;
  isFixed?: boolean;
  onChange: (value: Value) => void;
}

export function Choice<Value>({
  label,
  value,
  values,
  format = String,
  isPending,
  isFixed,
  onChange,
}: ChoiceProps<Value>): JSX.Element {
  return (
    <label>
      {label}
      <select
        aria-label={label}
        aria-busy={isPending}
        disabled={isFixed}
        value={String(value)}
        onChange={(event) => onChange(values[event.currentTarget.selectedIndex])}
      >
        {values.map((each) => (
          <option key={each} value={String(each)}>
            {format(each)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Check({
  label,
  isChecked,
  isPending,
  onChange,
}: {
  label: string;
  isChecked: boolean;
  isPending?: boolean;
  onChange: (isChecked: boolean) => void;
}): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={isChecked}
        aria-busy={isPending}
        // The HUD renders on each click, which would reset the box before its change event.
        onClick={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

/** A choice's presets plus its current value, which a URL or stored settings may have set to something else. */
export const withValue = (value: number, presets: readonly number[]): number[] =>
  [...new Set([...presets, value])].sort((a, b) => a - b);
