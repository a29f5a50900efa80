import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useTask } from "../../lib/useTask";
import { askingFirst, Button, Dialog, Problem } from "../../ui";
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
  const [isEdited, setEdited] = useState(false);
  return (
    <Dialog title={title} onClose={askingFirst(isEdited, onClose)}>
      <form
        class="stack"
        onInput={() => setEdited(true)}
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
