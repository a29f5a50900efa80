import { useId } from "preact/hooks";
import { useLoad } from "../../lib/useLoad";
import { api } from "../../wire/api";

interface Props {
  label: string;
  value: string;
  onChange: (name: string) => void;
}

/** An account's name, with those offered that begin as it does. */
export function PlayerField({ label, value, onChange }: Props) {
  const id = useId();
  const beginning = value.trim();
  const { data } = useLoad(
    async () => (beginning ? api.get("/api/players", { params: { query: { beginning } } }) : null),
    [beginning],
  );
  return (
    <label class="field">
      {label}
      <input
        list={id}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
        maxLength={30}
        pattern=".*\S.*"
        required
        autocomplete="off"
      />
      <datalist id={id}>
        {data?.names.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </label>
  );
}
