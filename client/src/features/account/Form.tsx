import { Eye, EyeOff } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { useTask } from "../../lib/useTask";
import { Button, Problem } from "../../ui";
import { t } from "./messages";
import "./account.css";

const SHORTEST_PASSWORD = 8;

interface FormProps {
  action: string;
  isDangerous?: boolean;
  /** `typed` gives the text of the field with that name. */
  onSubmit: (typed: (name: string) => string) => Promise<unknown>;
  children?: ComponentChildren;
}

export function Form({ action, isDangerous, onSubmit, children }: FormProps) {
  const { busy, error, run } = useTask();
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const fields = new FormData(event.currentTarget as HTMLFormElement);
    run(() => onSubmit((name) => String(fields.get(name) ?? "")));
  }
  return (
    <form class="stack" onSubmit={submit}>
      {children}
      {error && <Problem error={error} />}
      <Button kind={isDangerous ? "danger" : "primary"} type="submit" disabled={busy}>
        {action}
      </Button>
    </form>
  );
}

export function NameInput({ start = "" }: { start?: string }) {
  return (
    <label class="field">
      {t("name")}
      <input
        name="name"
        defaultValue={start}
        maxLength={30}
        required
        autocomplete="username"
        autocorrect="off"
        spellcheck={false}
      />
    </label>
  );
}

export function CodeInput({ label, start = "" }: { label: string; start?: string }) {
  return (
    <label class="field">
      {label}
      <input
        name="code"
        defaultValue={start}
        maxLength={60}
        required
        autocomplete="off"
        autocapitalize="characters"
        autocorrect="off"
        spellcheck={false}
      />
    </label>
  );
}

/** A new one is in the field `newPassword`, and the present one in `password`. */
export function PasswordInput({ label, isNew }: { label: string; isNew?: boolean }) {
  const [isShown, setShown] = useState(false);
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="account-password">
        <input
          id={id}
          name={isNew ? "newPassword" : "password"}
          {...(isShown ? { type: "text" } : { type: "password" })}
          minLength={isNew ? SHORTEST_PASSWORD : undefined}
          maxLength={200}
          required
          autocomplete={isNew ? "new-password" : "current-password"}
          autocapitalize="none"
          spellcheck={false}
          aria-describedby={isNew ? `${id}-hint` : undefined}
        />
        <Button
          kind="quiet"
          icon={isShown ? EyeOff : Eye}
          label={t(isShown ? "password.hide" : "password.show")}
          onClick={() => setShown(!isShown)}
        />
      </div>
      {isNew && <small id={`${id}-hint`}>{t("password.hint", { count: SHORTEST_PASSWORD })}</small>}
    </div>
  );
}
