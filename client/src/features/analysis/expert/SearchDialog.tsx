import { useState } from "preact/hooks";
import { useTask } from "../../../lib/useTask";
import { Button, Dialog, Problem, Switch } from "../../../ui";
import type { Question } from "./examining";
import { t } from "./messages";
import { DepthChoice } from "./words";

interface Props {
  plays: string[];
  onStart: (question: Question) => Promise<void>;
  onClose: () => void;
}

export function SearchDialog({ plays, onStart, onClose }: Props) {
  const [plies, setPlies] = useState(3);
  const [isLarge, setLarge] = useState(true);
  const starting = useTask();
  const judge = isLarge ? "large" : "default";
  const start = () =>
    starting.run(() => onStart({ type: "search", plies, judge, plays }).then(onClose));
  return (
    <Dialog title={t("search.title")} onClose={onClose}>
      <DepthChoice most={4} value={plies} onChange={setPlies} />
      <Switch label={t("large")} hint={t("large.hint")} checked={isLarge} onChange={setLarge} />
      {plays.length > 0 && <small>{t("search.about")}</small>}
      {starting.error && <Problem error={starting.error} />}
      <Button kind="primary" onClick={start}>
        {t("start")}
      </Button>
    </Dialog>
  );
}
