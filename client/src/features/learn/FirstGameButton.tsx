import { Dices } from "lucide-preact";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { api } from "../../lib/api";
import { Button, toast } from "../../ui";
import type { MatchView } from "../../wire/protocol";
import { t } from "./messages";

/** Starts a single game against the easiest computer. */
export function FirstGameButton({ kind }: { kind?: "primary" }) {
  const { route } = useLocation();
  const [starting, setStarting] = useState(false);
  const start = () => {
    setStarting(true);
    api
      .post<MatchView>("/api/matches", { mode: "computer", level: 1 })
      .then((match) => route(`/match/${match.id}`))
      .catch((error) => toast(error.message))
      .finally(() => setStarting(false));
  };
  return (
    <Button kind={kind} icon={Dices} disabled={starting} onClick={start}>
      {t("firstGame")}
    </Button>
  );
}
