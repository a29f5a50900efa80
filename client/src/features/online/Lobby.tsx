import { Timer } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { SharedLink } from "../../domain/link/SharedLink";
import { describeClock, duration } from "../../domain/match/clocks";
import { whyEnded } from "../../domain/match/ending";
import type { PlayContext } from "../../domain/match/extension";
import { NameField, ownName } from "../../domain/match/NameField";
import { playerName } from "../../domain/match/names";
import { useStakes } from "../../domain/match/stakes";
import { outcomeTitle } from "../../domain/match/words";
import { useLoad } from "../../lib/useLoad";
import { useTask } from "../../lib/useTask";
import { Button, Problem, Spinner, toast } from "../../ui";
import { account, signUpPath } from "../../wire/account";
import { api } from "../../wire/api";
import type { MatchView, Presence } from "../../wire/types";
import { t } from "./messages";
import { searchAgain } from "./search";
import { notableRules } from "./terms";

function ClaimRule({ length }: { length: number | null }) {
  const { data } = useLoad(() => api.get("/api/status"), []);
  return (
    data &&
    t(length ? "claim.rule" : "claim.rule.session", { time: duration(data.claim_after_seconds) })
  );
}

function Terms({ view: { game, clock, days, rated } }: { view: MatchView }) {
  const rules = [...(rated ? [t("rated")] : []), ...notableRules(game)];
  return (
    <>
      {rules.length > 0 && (
        <p class="row">
          {rules.map((rule) => (
            <span key={rule} class="badge">
              {rule}
            </span>
          ))}
        </p>
      )}
      <small class="online-pace">
        <Timer aria-hidden />
        <span>
          {days ? (
            t("days.terms", { count: days })
          ) : clock ? (
            describeClock(clock.setting, game.length ?? 1)
          ) : (
            <ClaimRule length={game.length} />
          )}
        </span>
      </small>
    </>
  );
}

function CallOff({ view }: { view: MatchView }) {
  const { route } = useLocation();
  const { busy, error, run } = useTask();
  const callOff = () =>
    api
      .delete("/api/matches/{match_id}", { params: { path: { match_id: view.id } } })
      .then(() => route("/online", true));
  return (
    <>
      {error && <Problem error={error} />}
      <Button kind="quiet" disabled={busy} onClick={() => run(callOff)}>
        {t("lobby.cancel")}
      </Button>
    </>
  );
}

function Join({ view }: { view: MatchView }) {
  const { route } = useLocation();
  const { busy, error, run } = useTask();
  const stakes = useStakes(view);
  const params = { path: { match_id: view.id } };
  const decline = () =>
    api.post("/api/matches/{match_id}/decline", { params }).then(() => route("/club", true));
  const needsAccount = account.value === null && (view.rated || stakes?.challenged);
  const isForAnother = stakes?.challenged != null && !stakes.for_you;
  function join(event: Event): void {
    event.preventDefault();
    run(() =>
      api.post("/api/matches/{match_id}/join", {
        params,
        body: { name: ownName.value },
      }),
    );
  }
  return (
    <form class="card stack" onSubmit={join}>
      <h2>
        {t("lobby.invited", { name: playerName(view, view.players.white ? "white" : "black") })}
      </h2>
      <Terms view={view} />
      {isForAnother && <p class="notice">{t("lobby.forAnother")}</p>}
      {needsAccount && (
        <Button kind="primary" href={signUpPath()}>
          {t("lobby.signIn")}
        </Button>
      )}
      {!needsAccount && !isForAnother && (
        <>
          <NameField />
          {error && <Problem error={error} />}
          <Button kind="primary" type="submit" disabled={busy}>
            {t("lobby.join")}
          </Button>
        </>
      )}
      {stakes?.for_you && (
        <Button disabled={busy} onClick={() => run(decline)}>
          {t("lobby.decline")}
        </Button>
      )}
    </form>
  );
}

function Closed({ view }: { view: MatchView }) {
  const { route } = useLocation();
  const wasQueued = view.quick && view.you.length > 0;
  const wasAgreed = view.players.white && view.players.black;
  const wasDeclined = view.ended_by && !view.players[view.ended_by];
  const why = wasDeclined ? t("lobby.declined") : whyEnded(view);
  return (
    <div class="card stack">
      <h2>{wasAgreed ? outcomeTitle(view) : t("lobby.closed")}</h2>
      <p>{why ?? t(wasAgreed ? "lobby.expired" : "lobby.closed.text")}</p>
      <Button
        kind="primary"
        onClick={() => (wasQueued ? searchAgain(view, route) : route("/online"))}
      >
        {t(wasQueued ? "quick.again" : "title")}
      </Button>
    </div>
  );
}

/** Whoever was left waiting for a quick match goes back to the queue. */
function useReturnToQueue(view: MatchView): void {
  const { route } = useLocation();
  const [own] = view.you;
  const wasWaiting = useRef(view.quick && !view.result).current;
  useEffect(() => {
    if (!(wasWaiting && own && view.result) || view.ended_by === own) return;
    toast(t("quick.missed"));
    searchAgain(view, route);
  }, [Boolean(view.result)]);
}

function Invitation({ view }: { view: MatchView }) {
  const name = useStakes(view)?.challenged;
  const way = name ? "sent" : view.public ? "posted" : "send";
  const advice = view.days ? "leave" : way === "send" ? "send.text" : "about";
  return (
    <>
      <div>
        <h2>{t(`lobby.${way}`, { name: name ?? "" })}</h2>
        <p class="muted">{t(`lobby.${advice}`)}</p>
      </div>
      {!name && <SharedLink path={`/match/${view.id}`} />}
    </>
  );
}

function waitingFor(view: MatchView, presence: Presence): string {
  const sides = ["white", "black"] as const;
  const absent = sides.find((side, index) =>
    view.days ? !view.dice.shares[index]?.entropy : !presence.connected.includes(side),
  );
  if (!absent) return t("lobby.seeding");
  return t(view.quick ? "quick.absent" : "lobby.absent", { name: playerName(view, absent) });
}

export function Lobby({ view, presence }: PlayContext) {
  const isSeated = view.you.length > 0;
  useReturnToQueue(view);
  if (view.event) return null; // which draws its own
  if (view.result) return <Closed view={view} />;
  if (view.status === "inviting" && !isSeated) return <Join view={view} />;
  return (
    <>
      <div class="card stack">
        {view.status === "inviting" ? (
          <Invitation view={view} />
        ) : (
          <h2>
            <bdi>{playerName(view, "white")}</bdi> – <bdi>{playerName(view, "black")}</bdi>
          </h2>
        )}
        <Terms view={view} />
      </div>
      {presence && (
        <Spinner
          label={view.status === "inviting" ? t("lobby.waiting") : waitingFor(view, presence)}
        />
      )}
      {isSeated && <CallOff view={view} />}
    </>
  );
}
