import { Wifi, WifiOff } from "lucide-preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { PlayContext } from "../../domain/match/extension";
import { playerName } from "../../domain/match/names";
import { minutesAndSeconds, useTicker } from "../../lib/useTicker";
import { announce } from "../../ui";
import type { Side } from "../../wire/types";
import { t } from "./messages";

type Props = PlayContext & { side: Side };

const LOW_TIME_MS = 10_000;
const PHRASE_MS = 4000;

function Clock({ connection, presence, side }: Props) {
  const latest = connection.latest();
  const clock = latest?.view.clock;
  const isRunning = clock?.running === side;
  useTicker(isRunning, 200);
  const delay = latest && clock && isRunning ? clock.delay - latest.age : 0;
  const reserve = (clock?.reserve[side] ?? 0) + Math.min(0, delay);
  const isLow = isRunning && reserve + Math.max(0, delay) < LOW_TIME_MS;
  useEffect(() => {
    if (isLow) announce(t("clock.low"));
  }, [isLow]);
  return (
    <span
      class="online-clock"
      role="timer"
      data-running={isRunning && presence?.stalled === false}
      data-low={isLow}
    >
      {delay > 0 && <small title={t("clock.delay")}>+{Math.ceil(delay / 1000)}</small>}
      {minutesAndSeconds(reserve)}
    </span>
  );
}

function Attendance({ view, presence, side }: Props) {
  const told = useMemo(() => performance.now(), [presence]);
  const isAway = presence !== null && !presence.connected.includes(side);
  const waited = presence?.stalled ? 0 : performance.now() - told;
  const claimIn = isAway && presence.claim_in ? presence.claim_in - waited : 0;
  useTicker(claimIn > 0, 1000);
  const wasAway = useRef(false);
  useEffect(() => {
    if (!presence || isAway === wasAway.current) return;
    wasAway.current = isAway;
    announce(t(isAway ? "away.named" : "away.back", { name: playerName(view, side) }));
  }, [presence]);
  if (!presence) return null;
  if (!isAway) return <Wifi class="online-connected" role="img" aria-label={t("connected")} />;
  return (
    <span class="badge warn" title={claimIn > 0 ? t("claim.countdown") : undefined}>
      <WifiOff aria-hidden />
      {t("away")} {claimIn > 0 && minutesAndSeconds(claimIn)}
    </span>
  );
}

function Bubble({ view, said, side }: Props) {
  const [faded, setFaded] = useState(said);
  useEffect(() => {
    if (said?.color !== side || said === faded) return;
    announce(`${playerName(view, side)}: ${t(`phrase.${said.phrase}`)}`);
    const timer = setTimeout(() => setFaded(said), PHRASE_MS);
    return () => clearTimeout(timer);
  }, [said]);
  if (said?.color !== side || said === faded) return null;
  return <span class="online-bubble">{t(`phrase.${said.phrase}`)}</span>;
}

export function Seat(props: Props) {
  if (props.view.mode !== "online") return null;
  return (
    <>
      <Bubble {...props} />
      {!props.view.days && <Attendance {...props} />}
      {props.view.clock && <Clock {...props} />}
    </>
  );
}
