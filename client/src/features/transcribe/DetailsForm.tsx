import { useState } from "preact/hooks";
import { FoldedRules } from "../../domain/match/RulesForm";
import { Button } from "../../ui";
import type { Draft } from "../../wire/types";
import { t } from "./messages";

export type Details = Omit<Draft, "games">;

const LONGEST = { white: 30, black: 30, event: 100, date: undefined };

interface Props {
  details: Details;
  action: string;
  onSubmit: (details: Details) => void;
}

export function DetailsForm({ details, action, onSubmit }: Props) {
  const [value, setValue] = useState(details);
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit(value);
  };
  return (
    <form class="stack" onSubmit={submit}>
      <div class="transcript-fields">
        {(["white", "black", "event", "date"] as const).map((name) => (
          <label key={name} class="field">
            {t(`field.${name}`)}
            <input
              {...(name === "date" ? { type: "date", max: "9999-12-31" } : { type: "text" })}
              name={name}
              maxLength={LONGEST[name]}
              autocomplete="off"
              value={value[name]}
              onInput={(event) => setValue({ ...value, [name]: event.currentTarget.value })}
            />
          </label>
        ))}
      </div>
      <FoldedRules value={value} onChange={(terms) => setValue({ ...value, ...terms })} />
      <Button kind="primary" type="submit">
        {action}
      </Button>
    </form>
  );
}
