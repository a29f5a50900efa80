import { RotateCcw } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { opponent } from "../../board";
import { playerName } from "../../domain/match/names";
import { Button, Dialog, toast } from "../../ui";
import { describeProblem } from "../../wire/api";
import { type Connection, connect } from "../../wire/connection";
import type { MatchView } from "../../wire/types";
import { t } from "./messages";
import { type LeftMatch, leftMatch } from "./state";

const LISTENING_MS = 30 * 60 * 1000;

function stopListening(): void {
  leftMatch.value = null;
}

const isOfferedTo = ({ can, rematch_offers }: MatchView) =>
  can.includes("rematch") && rematch_offers.length > 0;

interface Props {
  view: MatchView;
  connection: Connection;
  onClose: () => void;
}

function RematchDialog({ view, connection, onClose }: Props) {
  const { route } = useLocation();
  const [isAccepted, setAccepted] = useState(false);
  const name = playerName(view, opponent(view.you[0] ?? "white"));
  useEffect(() => {
    if (view.rematch && isAccepted) route(`/match/${view.rematch}`);
    else if (!view.rematch && !isOfferedTo(view)) onClose();
  }, [view]);

  function answer(type: "rematch" | "cancel_rematch"): void {
    setAccepted(type === "rematch");
    connection.act({ seen: view, action: { type } });
  }
  return (
    <Dialog title={t("rematch")} onClose={onClose}>
      <p>{t(view.rematch && !isAccepted ? "rematch.agreed" : "rematch.offered", { name })}</p>
      {view.rematch ? (
        <Button kind="primary" href={`/match/${view.rematch}`}>
          {t("rematch.open")}
        </Button>
      ) : (
        <div class="row">
          <Button kind="primary" icon={RotateCcw} onClick={() => answer("rematch")}>
            {t("rematch.accept")}
          </Button>
          <Button onClick={() => answer("cancel_rematch")}>{t("rematch.decline")}</Button>
        </div>
      )}
    </Dialog>
  );
}

/** Asks once, so that an opponent cannot go on interrupting. */
function Listening({ id, until, wasOffered }: LeftMatch) {
  const [news, setNews] = useState<Omit<Props, "onClose">>();
  useEffect(() => {
    let [isKnown, hasAsked] = [wasOffered, false];
    const connection = connect(id, {
      onLink: (link) => link === "gone" && stopListening(),
      onUnsent: () => toast(t("rematch.unsent")),
      onMessage(message) {
        if (message.type === "refused") toast(describeProblem(message));
        if (!("view" in message)) return;
        const { view } = message;
        if (!view.you.length) return stopListening(); // signed out since
        hasAsked ||= Boolean(view.rematch) || (isOfferedTo(view) && !isKnown);
        isKnown = isOfferedTo(view);
        if (hasAsked) setNews({ view, connection });
      },
    });
    const timer = setTimeout(stopListening, until - Date.now());
    return () => {
      clearTimeout(timer);
      connection.close();
    };
  }, []);
  return news ? <RematchDialog {...news} onClose={stopListening} /> : null;
}

export default function NewsOfRematch() {
  const left = leftMatch.value;
  return left && <Listening key={left.id} {...left} />;
}

/** A player who moves on from a finished match, as to its review, still hears of a rematch. */
export function useNewsOfRematch(view: MatchView): void {
  const shown = useRef(view);
  shown.current = view;
  useEffect(() => {
    stopListening();
    return () => {
      const { id, mode, can } = shown.current;
      if (mode !== "online" || !can.some((type) => type.endsWith("rematch"))) return;
      const wasOffered = isOfferedTo(shown.current);
      leftMatch.value = { id, until: Date.now() + LISTENING_MS, wasOffered };
    };
  }, []);
}
