interface SelectProps<T> {
  label: string;
  value: T;
  options: readonly T[];
  name?: (option: T) => string;
  disabled?: boolean;
  onChange: (value: T) => void;
}

export function Select<T>({
  label,
  value,
  options,
  name = String,
  disabled,
  onChange,
}: SelectProps<T>) {
  // A pasted ID may hold a value that is not on offer, such as a longer match.
  const all = options.includes(value) ? options : [...options, value];
  return (
    <label class="field">
      {label}
      <select
        value={all.indexOf(value)}
        disabled={disabled}
        onChange={(event) => onChange(all[event.currentTarget.selectedIndex] as T)}
      >
        {all.map((option, i) => (
          <option key={i} value={i}>
            {name(option)}
          </option>
        ))}
      </select>
    </label>
  );
}
