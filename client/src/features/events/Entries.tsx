import { Play, UserPlus } from "lucide-preact";
import { useState } from "preact/hooks";
import { SharedLink } from "../../domain/link/SharedLink";
import { NameField, ownName } from "../../domain/match/NameField";
import { useTask } from "../../lib/useTask";
import { Button, confirmed, Problem } from "../../ui";
import { account, signUpPath } from "../../wire/account";
import { api } from "../../wire/api";
import { t } from "./messages";
import { about, type Live } from "./useEvent";
import { nameOf } from "./words";

const FEWEST = 3;

function Join({ event, refresh }: Live) {
  const { busy, error, run } = useTask();
  function join(submitted: Event): void {
    submitted.preventDefault();
    const body = { name: ownName.value };
    run(() => api.post("/api/events/{event_id}/join", { ...about(event.id), body }).then(refresh));
  }
  const button = (
    <Button kind={event.organising ? "plain" : "primary"} type="submit" disabled={busy}>
      {t(event.organising ? "join.organiser" : "join")}
    </Button>
  );
  return (
    <form class={event.organising ? "stack" : "card stack"} onSubmit={join}>
      {!event.organising && <NameField />}
      {error && <Problem error={error} />}
      {button}
      {event.terms.rated && account.value === null && (
        <small>
          {t("join.guest")} <a href={signUpPath()}>{t("join.signIn")}</a>
        </small>
      )}
    </form>
  );
}

function Add({ event, refresh }: Live) {
  const [name, setName] = useState("");
  const { error, run } = useTask();
  function add(submitted: Event): void {
    submitted.preventDefault();
    run(async () => {
      await api.post("/api/events/{event_id}/entrants", { ...about(event.id), body: { name } });
      setName((typed) => (typed === name ? "" : typed));
      refresh();
    });
  }
  return (
    <>
      <form class="event-inline" onSubmit={add}>
        <label class="field">
          {t("add.label")}
          <input
            value={name}
            onInput={(typed) => setName(typed.currentTarget.value)}
            placeholder={t("name")}
            maxLength={30}
            autocomplete="off"
            required
          />
        </label>
        <Button type="submit" icon={UserPlus}>
          {t("add")}
        </Button>
      </form>
      {error && <Problem error={error} />}
    </>
  );
}

function Start({ event, refresh }: Live) {
  const { busy, error, run } = useTask();
  const count = event.entrants.length;
  const plan = t("start.plan", { players: t("players", { count }), count: event.rounds });
  async function start(): Promise<void> {
    if (
      await confirmed({ title: event.name, text: `${plan} ${t("start.text")}`, action: t("start") })
    )
      run(() => api.post("/api/events/{event_id}/start", about(event.id)).then(refresh));
  }
  return (
    <>
      {error && <Problem error={error} />}
      <Button kind="primary" icon={Play} disabled={busy || count < FEWEST} onClick={start}>
        {t("start")}
      </Button>
      <small>{count < FEWEST ? t("start.tooFew", { fewest: FEWEST }) : plan}</small>
    </>
  );
}

/** An event before its start. */
export function Entries({ onPick, ...live }: Live & { onPick: (entrant: number) => void }) {
  const { event } = live;
  const { organising, entrants, you } = event;
  const invitation = (
    <section class="card stack">
      <div>
        <h2>{t("invite")}</h2>
        <p class="muted">{t("invite.text")}</p>
      </div>
      <SharedLink path={`/events/${event.id}`} />
    </section>
  );
  return (
    <>
      {you === null && !organising && <Join {...live} />}
      <div class="event-entries">
        {organising && invitation}
        <section class="card stack">
          <h2>{t("players", { count: entrants.length })}</h2>
          {organising && (
            <>
              <Start {...live} />
              <Add {...live} />
              {you === null && <Join {...live} />}
            </>
          )}
          <ul class="event-entrants">
            {entrants.map(({ number, has_device }) => {
              const name = <bdi>{nameOf(event, number)}</bdi>;
              return (
                <li key={number} data-you={number === you}>
                  {organising ? (
                    <button type="button" class="event-name" onClick={() => onPick(number)}>
                      {name}
                    </button>
                  ) : (
                    name
                  )}
                  {!has_device && event.terms.on_screen && <small> {t("noDevice")}</small>}
                </li>
              );
            })}
          </ul>
        </section>
        {!organising && invitation}
      </div>
    </>
  );
}
