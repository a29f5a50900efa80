import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { playSound } from "../../lib/sound";
import { usePolling } from "../../lib/usePolling";
import { Button } from "../../ui";
import { Banner } from "../../ui/Banner";
import { account } from "../../wire/account";
import { api } from "../../wire/api";
import type { SummonsView } from "../../wire/types";
import { t } from "./messages";
import { atMatch, isEntered } from "./state";

const COUNTDOWN_SECONDS = 10;
const RETRY_SECONDS = 10;
/** Where nothing can be interrupted. */
const IDLE_PAGES = ["/", "/events"];

interface Props {
  summons: SummonsView;
  /** Goes to the match unless it is told not to. */
  goes: boolean;
  onLater: () => void;
}

function Call({ summons, goes, onLater }: Props) {
  const { route } = useLocation();
  const [seconds, setSeconds] = useState(COUNTDOWN_SECONDS);
  const href = `/match/${summons.match_id}`;
  useEffect(() => {
    if (!summons.came) playSound("cube");
  }, []);
  useEffect(() => {
    if (!goes) return setSeconds(COUNTDOWN_SECONDS);
    const timer = setInterval(() => document.hidden || setSeconds((left) => left - 1), 1000);
    return () => clearInterval(timer);
  }, [goes]);
  useEffect(() => {
    if (seconds === 0) route(href);
  }, [seconds]);

  const values = { name: summons.opponent ?? t("deleted") };
  return (
    <Banner label={summons.event_name} text={t(summons.came ? "summons.back" : "summons", values)}>
      <Button kind="primary" href={href}>
        {t("play")}
        {goes && <span aria-hidden>{seconds}</span>}
      </Button>
      <Button onClick={onLater}>{t("later")}</Button>
    </Banner>
  );
}

/** Calls a player to their match from any other page. It never leaves a game or a lesson unasked. */
export default function Summons() {
  const { path } = useLocation();
  const [heard, setHeard] = useState<{ path: string; summonses: SummonsView[] }>();
  const [putOff, setPutOff] = useState<string[]>([]);
  // An event's own page does the calling, and a room full of phones should not ask twice.
  const isResting = atMatch.value === "playing" || path.startsWith("/events/");

  usePolling(
    async (isWanted) => {
      if (isResting) return null;
      const reply = await api.get("/api/events/summonses").catch(() => null);
      if (!reply || !isWanted()) return RETRY_SECONDS;
      setHeard({ path, summonses: reply.summonses });
      if (reply.ask_again === null) isEntered.value = false;
      return reply.ask_again;
    },
    [isResting, path, account.value?.name],
  );

  const summons = heard?.summonses.find(
    ({ match_id }) => path !== `/match/${match_id}` && !putOff.includes(match_id),
  );
  if (!summons || isResting || heard?.path !== path) return null;
  return (
    <Call
      key={summons.match_id}
      summons={summons}
      goes={!summons.came && (atMatch.value === "over" || IDLE_PAGES.includes(path))}
      onLater={() => setPutOff([...putOff, summons.match_id])}
    />
  );
}
