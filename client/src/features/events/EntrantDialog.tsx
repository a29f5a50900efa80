import { useState } from "preact/hooks";
import { useTask } from "../../lib/useTask";
import { Button, confirmed, Dialog, Problem } from "../../ui";
import { api } from "../../wire/api";
import type { EntrantChange, EntrantView } from "../../wire/types";
import { t } from "./messages";
import { about, type Live } from "./useEvent";
import { nameOf } from "./words";

const ENTRANT = "/api/events/{event_id}/entrants/{number}";

interface Props extends Live {
  entrant: EntrantView;
  onClose: () => void;
}

export function EntrantDialog({ event, refresh, entrant, onClose }: Props) {
  const [name, setName] = useState(entrant.name);
  const { busy, error, run } = useTask();
  const title = nameOf(event, entrant.number);
  const path = about(event.id, { number: entrant.number });
  const send = (request: () => Promise<unknown>) =>
    run(() => request().then(onClose).finally(refresh));
  const change = (body: EntrantChange) => send(() => api.put(ENTRANT, { ...path, body }));

  function rename(submitted: Event): void {
    submitted.preventDefault();
    change({ name });
  }

  async function remove(): Promise<void> {
    if (await confirmed({ title, text: t("remove.text"), action: t("remove") }))
      send(() => api.delete(ENTRANT, path));
  }

  async function withdraw(): Promise<void> {
    const text = `${t("withdraw.text")} ${t(`withdraw.${event.terms.system}`)}`;
    if (await confirmed({ title, text, action: t("withdraw") })) change({ withdrawn: true });
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <form class="event-inline" onSubmit={rename}>
        <label class="field">
          {t("name")}
          <input
            value={name}
            onInput={(typed) => setName(typed.currentTarget.value)}
            maxLength={30}
            required
          />
        </label>
        <Button type="submit" disabled={busy || name === entrant.name}>
          {t("save")}
        </Button>
      </form>
      {error && <Problem error={error} />}
      {event.status === "open" && (
        <Button kind="danger" disabled={busy} onClick={remove}>
          {t("remove")}
        </Button>
      )}
      {event.status === "running" && !entrant.withdrawn && (
        <Button kind="danger" disabled={busy} onClick={withdraw}>
          {t("withdraw")}
        </Button>
      )}
      {entrant.withdrawn && (
        <>
          <Button disabled={busy} onClick={() => change({ withdrawn: false })}>
            {t("reinstate")}
          </Button>
          <small>{t("reinstate.text")}</small>
        </>
      )}
    </Dialog>
  );
}
