import { Zap } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { ownName } from "../../domain/match/NameField";
import { Button, Choice, Problem, Spinner } from "../../ui";
import { ApiError, api } from "../../wire/api";
import type { QueuePlace } from "../../wire/types";
import { t } from "./messages";
import { RatedSwitch, wantsRated } from "./RatedSwitch";
import { isSearching, LENGTHS, length } from "./search";

const ASK_EVERY_MS = 1000;
const LOOK_EVERY_MS = 4000;

/** Calls `ask` again and again, one call at a time. Stopping waits for the call under way. */
function repeat(ask: () => Promise<unknown>, pause: number): () => Promise<unknown> {
  let timer = 0;
  let stopped = false;
  const round = (): Promise<unknown> =>
    ask().then(() => {
      if (!stopped) timer = setTimeout(() => (current = round()), pause);
    });
  let current = round();
  return () => {
    stopped = true;
    clearTimeout(timer);
    return current;
  };
}

export function QuickMatch({ hasName }: { hasName: () => boolean }) {
  const { route } = useLocation();
  const [waiting, setWaiting] = useState(isSearching.peek());
  const card = useRef<HTMLElement>(null);
  const [wanted, setWanted] = useState<number[]>([]);
  const [error, setError] = useState<Error | string>();

  // Also after leaving the queue: an opponent found at the last moment is at the board already.
  const follow = ({ match_id }: QueuePlace) => match_id && route(`/match/${match_id}`);

  function giveUp(cause: Error): void {
    const isOffline = cause instanceof ApiError && cause.code === "offline";
    setError(isOffline ? t("quick.offline") : cause);
    if (!isOffline) setWaiting(false);
  }

  useEffect(() => {
    if (isSearching.peek()) card.current?.scrollIntoView({ block: "nearest" });
    isSearching.value = false;
    const look = () =>
      api.get("/api/queue").then(
        (state) => setWanted(state.lengths),
        () => setWanted([]),
      );
    const stop = repeat(look, LOOK_EVERY_MS);
    return () => void stop();
  }, []);

  useEffect(() => {
    if (!waiting) return;
    let found = false;
    async function ask(): Promise<void> {
      if (found) return;
      const wish = { name: ownName.peek(), length: length.peek(), rated: wantsRated() };
      const place = await api.put("/api/queue", { body: wish });
      setError(undefined);
      found = place.match_id !== null;
      follow(place);
    }
    const stop = repeat(() => ask().catch(giveUp), ASK_EVERY_MS);
    // Without a goodbye the place lapses by itself.
    function leave(): void {
      if (!found) api.delete("/api/queue", { keepalive: true }).then(follow, () => {});
    }
    addEventListener("pagehide", leave);
    return () => {
      removeEventListener("pagehide", leave);
      stop().then(leave);
    };
  }, [waiting]);

  return (
    <section ref={card} class="card stack">
      <div>
        <h2>{t("quick")}</h2>
        <p class="muted">
          {t("quick.text")} <a href="/club">{t("quick.lobby")}</a>
        </p>
      </div>
      <Choice
        label={t("quick.length")}
        options={LENGTHS.map((value) => ({ value, label: t("points", { count: value }) }))}
        value={length.value}
        onChange={(value) => (length.value = value)}
        hint={t("quick.terms")}
      />
      <RatedSwitch hint={t("quick.rated.hint")} />
      {wanted.map((count) => (
        <p key={count} class="notice good">
          {t("quick.wanted", { count })}
        </p>
      ))}
      {error && <Problem error={error} />}
      {waiting && <Spinner label={t("quick.waiting")} />}
      <Button
        kind={waiting ? "plain" : "primary"}
        icon={waiting ? undefined : Zap}
        onClick={() => {
          setError(undefined);
          setWaiting(!waiting && hasName());
        }}
      >
        {t(waiting ? "quick.stop" : "quick.find")}
      </Button>
    </section>
  );
}
