import { Trophy } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { describeClock } from "../../domain/match/clocks";
import type { PlayContext, PlayExtension } from "../../domain/match/extension";
import { playerName } from "../../domain/match/names";
import { Button, Spinner } from "../../ui";
import { t } from "./messages";
import { atMatch } from "./state";

function Panel({ view: { event, you, result } }: PlayContext) {
  const state = event && you.length > 0 ? (result ? "over" : "playing") : null;
  useEffect(() => {
    atMatch.value = state;
    return () => (atMatch.value = null);
  }, [state]);
  return null;
}

function Ending({ view }: PlayContext) {
  if (!view.event || !view.result) return null;
  return (
    <Button kind="primary" icon={Trophy} href={`/events/${view.event}`}>
      {t("back")}
    </Button>
  );
}

function Lobby(context: PlayContext) {
  const { view, presence } = context;
  if (!view.event) return null;
  const absent = (["white", "black"] as const).find((side) => !presence?.connected.includes(side));
  return (
    <>
      <Panel {...context} />
      <div class="card stack">
        <h2>
          <bdi>{playerName(view, "white")}</bdi> – <bdi>{playerName(view, "black")}</bdi>
        </h2>
        <p>{t(view.result ? "lobby.calledOff" : "lobby.text")}</p>
        {view.clock && !view.result && (
          <small>{describeClock(view.clock.setting, view.game.length ?? 1)}</small>
        )}
        <Button kind={view.result ? "primary" : "plain"} href={`/events/${view.event}`}>
          {t("back")}
        </Button>
      </div>
      {!view.result && (
        <Spinner label={absent && t("note.awaited", { name: playerName(view, absent) })} />
      )}
    </>
  );
}

function MenuItems({ view }: PlayContext) {
  if (!view.event) return null;
  return (
    <a href={`/events/${view.event}`}>
      <Trophy aria-hidden />
      {t("show")}
    </a>
  );
}

export default { Lobby, Panel, MenuItems, Ending } satisfies PlayExtension;
