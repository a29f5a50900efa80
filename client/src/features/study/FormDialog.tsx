import type { ComponentChildren } from "preact";
import { useTask } from "../../lib/useTask";
import { Button, Dialog, Problem } from "../../ui";
import { t } from "./messages";

interface Props {
  title: string;
  onSubmit: (form: HTMLFormElement) => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

/** It closes once its fields are saved, and otherwise keeps them and says why not. */
export function FormDialog({ title, onSubmit, onClose, children }: Props) {
  const { busy, error, run } = useTask();
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          run(() => onSubmit(event.currentTarget).then(onClose));
        }}
      >
        {children}
        {error && <Problem error={error} />}
        <Button kind="primary" type="submit" disabled={busy}>
          {t("save")}
        </Button>
      </form>
    </Dialog>
  );
}
