import { type Signal, signal } from "@preact/signals";
import { RotateCcw } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { opponent } from "../../board";
import { playerName } from "../../domain/match/names";
import { Button, Dialog, openOverlay, toast } from "../../ui";
import { describeProblem } from "../../wire/api";
import { type Connection, connect } from "../../wire/connection";
import type { MatchView } from "../../wire/types";
import { t } from "./messages";

const LISTENING_MS = 30 * 60 * 1000;

let stopListening = () => {};

const isOfferedTo = ({ can, rematch_offers }: MatchView) =>
  can.includes("rematch") && rematch_offers.length > 0;

interface Props {
  latest: Signal<MatchView>;
  connection: Connection;
  onClose: () => void;
}

function RematchDialog({ latest: { value: view }, connection, onClose }: Props) {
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
function listen(left: MatchView): void {
  const latest = signal(left);
  let hasAsked = false;
  const connection = connect(left.id, {
    onLink() {},
    onUnsent: () => toast(t("rematch.unsent")),
    onMessage(message) {
      if (message.type === "refused") toast(describeProblem(message));
      if (!("view" in message)) return;
      const isNews =
        message.view.rematch || (isOfferedTo(message.view) && !isOfferedTo(latest.peek()));
      latest.value = message.view;
      if (!isNews || hasAsked) return;
      hasAsked = true;
      openOverlay((close) => (
        <RematchDialog latest={latest} connection={connection} onClose={close} />
      ));
    },
  });
  const timer = setTimeout(connection.close, LISTENING_MS);
  stopListening = () => {
    clearTimeout(timer);
    connection.close();
  };
}

/** A player who moves on from a finished match, as to its review, still hears of a rematch. */
export function useNewsOfRematch(view: MatchView): void {
  const shown = useRef(view);
  shown.current = view;
  useEffect(() => {
    stopListening();
    return () => {
      const { mode, can } = shown.current;
      if (mode === "online" && can.some((type) => type.endsWith("rematch"))) listen(shown.current);
    };
  }, []);
}
