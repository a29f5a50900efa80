import { GraduationCap, Lightbulb } from "lucide-preact";
import type { PlayContext, PlayExtension } from "../../domain/match/extension";
import { withMessages } from "../../lib/i18n";
import { settings } from "../../lib/settings";
import { useLoad } from "../../lib/useLoad";
import { Button, Problem } from "../../ui";
import { t } from "./messages";
import { callCoach, dismissCoach, hasDecision, tutor, visitTo } from "./visit";

function Tool(context: PlayContext) {
  const { view } = context;
  if (view.mode === "online" || view.result || view.game.result) return null;
  const isOpen = Boolean(visitTo(view));
  return (
    <Button
      icon={Lightbulb}
      aria-expanded={isOpen}
      disabled={!hasDecision(view)}
      onClick={() => (isOpen ? dismissCoach() : callCoach(context))}
    >
      {t("teach")}
    </Button>
  );
}

function Panel(context: PlayContext) {
  const current = visitTo(context.view);
  const isWanted = Boolean(current);
  const { data, error, reload } = useLoad(
    async () => isWanted && withMessages(import("./CoachPanel")),
    [isWanted],
  );
  if (!current) return null;
  if (error) return <Problem error={error} onRetry={reload} />;
  return data ? <data.CoachPanel key={current} visit={current} {...context} /> : null;
}

function MenuItems({ view, close }: PlayContext & { close: () => void }) {
  if (view.mode === "online") return null;
  const toggle = () => {
    settings.tutor.value = !settings.tutor.value;
    close();
  };
  return (
    <button type="button" onClick={toggle}>
      <GraduationCap aria-hidden />
      {t(settings.tutor.value ? "tutor.turnOff" : "tutor.turnOn")}
    </button>
  );
}

export default { Tool, Panel, MenuItems, beforeAction: tutor } satisfies PlayExtension;
