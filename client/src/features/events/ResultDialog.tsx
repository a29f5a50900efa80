import { useState } from "preact/hooks";
import { useTask } from "../../lib/useTask";
import { Button, Choice, confirmed, Dialog, Problem, Switch } from "../../ui";
import { type ApiError, api } from "../../wire/api";
import type { EventView, PairingView } from "../../wire/types";
import { t } from "./messages";
import { undoneBy } from "./reading";
import { about, type Live } from "./useEvent";
import { nameOf, versus } from "./words";

const RESULT = "/api/events/{event_id}/results/{round}/{number}";

/** What else follows from giving this pairing a result, or another one. */
function consequences(event: EventView, pairing: PairingView, changesWinner: boolean): string[] {
  const undone = changesWinner ? undoneBy(event, pairing) : [];
  return [
    !pairing.decision && pairing.match_id && t("follows.calledOff"),
    pairing.decision && event.terms.system === "swiss" && t("follows.swiss"),
    ...undone.map((later) => t("follows.undone", { names: versus(event, later) })),
    event.terms.rated && t(pairing.decision ? "follows.ratingsStand" : "follows.unrated"),
  ].filter((line) => typeof line === "string");
}

interface Props extends Live {
  /** As it was when the dialog opened, so that a result that comes meanwhile is not overwritten. */
  pairing: PairingView;
  onClose: () => void;
}

export function ResultDialog({ event, refresh, pairing, onClose }: Props) {
  const { round, number, white, black, decision, score } = pairing;
  const { length, system } = event.terms;
  const [forfeit, setForfeit] = useState(decision === "forfeit");
  const [winner, setWinner] = useState(decision ? pairing.winner : undefined);
  const lost = decision && score ? Math.min(score.white, score.black) : null;
  const [loserPoints, setLoserPoints] = useState(lost);
  const [withdraw, setWithdraw] = useState(false);
  const { busy, error, run } = useTask();
  const path = about(event.id, { round, number });
  const isChosen = winner !== undefined && (forfeit || winner !== null);
  const follows = consequences(event, pairing, winner !== pairing.winner);
  const send = (request: () => Promise<unknown>) =>
    run(() => request().then(onClose).finally(refresh));

  function save(): void {
    const body = {
      winner: winner ?? null,
      forfeit,
      loser_points: forfeit ? null : loserPoints,
      withdraw: forfeit && withdraw,
      correcting: decision !== null,
    };
    send(() => api.put(RESULT, { ...path, body }));
  }

  async function replay(): Promise<void> {
    const text = [t("replay.text"), ...consequences(event, pairing, true)].join(" ");
    if (await confirmed({ title: versus(event, pairing), text, action: t("replay") }))
      send(() => api.delete(RESULT, path));
  }

  const sides = [white, black].map((value) => ({ value, label: nameOf(event, value) }));
  return (
    <Dialog title={t(decision ? "correct" : "result.enter")} onClose={onClose}>
      <Choice
        label={t("result.how")}
        hideLabel
        options={[
          { value: false, label: t("result.played") },
          { value: true, label: t("result.noShow") },
        ]}
        value={forfeit}
        onChange={setForfeit}
      />
      <div class="event-winner">
        <Choice<number | null | undefined>
          label={t(forfeit ? "result.whoCame" : "result.whoWon")}
          options={forfeit ? [...sides, { value: null, label: t("result.neither") }] : sides}
          value={winner}
          onChange={setWinner}
        />
      </div>
      {!forfeit && length > 1 && (
        <label class="field">
          {t("result.score")}
          <select
            value={loserPoints ?? ""}
            onChange={({ currentTarget: { value } }) => setLoserPoints(value ? +value : null)}
          >
            <option value="">{t("result.score.none")}</option>
            {Array.from({ length }, (_, points) => (
              <option key={points} value={points}>
                {`${length} – ${points}`}
              </option>
            ))}
          </select>
        </label>
      )}
      {forfeit && system !== "knockout" && (
        <Switch
          label={t("result.withdraw")}
          hint={t(`withdraw.${system}`)}
          checked={withdraw}
          onChange={setWithdraw}
        />
      )}
      {follows.length > 0 && <p class="notice info">{follows.join(" ")}</p>}
      {error && (
        <Problem error={(error as ApiError).code === "stale" ? t("result.stale") : error} />
      )}
      <Button kind="primary" disabled={busy || !isChosen} onClick={save}>
        {t("save")}
      </Button>
      {decision && event.status !== "stopped" && (
        <Button kind="quiet" disabled={busy} onClick={replay}>
          {t("replay")}
        </Button>
      )}
    </Dialog>
  );
}
