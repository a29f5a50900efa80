import { Dices } from "lucide-preact";
import { useStart } from "../../domain/match/start";
import { Button, Problem } from "../../ui";
import { t } from "./messages";

/** Starts a single game against the easiest computer. */
export function FirstGameButton({ kind }: { kind?: "primary" }) {
  const { start, error } = useStart();
  return (
    <>
      <Button kind={kind} icon={Dices} onClick={() => start({ mode: "computer", level: 1 })}>
        {t("firstGame")}
      </Button>
      {error && <Problem error={error} />}
    </>
  );
}
