import { Eye, GraduationCap, Scale } from "lucide-preact";
import { useEffect, useId, useState } from "preact/hooks";
import { settings } from "../../lib/settings";
import { openOverlay } from "../../ui";
import { detourTo } from "../reference/detour";
import { openReference } from "../reference/open";
import type { Reason } from "./advice";
import { t } from "./messages";
import { withNotation } from "./plain";
import { RollDialog, Rolls } from "./RollDialog";
import { type Teaching, useTeaching } from "./useTeaching";
import "./advice.css";

interface ReasonsProps {
  reasons: readonly Reason[];
  /** Told which reason was touched, or null when none is, so that the board can light it up. */
  onFocus?: (reason: Reason | null) => void;
}

export function Reasons({ reasons, onFocus }: ReasonsProps) {
  const [chosen, setChosen] = useState<Reason | null>(null);
  const focused = chosen && reasons.includes(chosen) ? chosen : null;
  const teaching = useTeaching();

  useEffect(() => {
    onFocus?.(focused);
    return () => onFocus?.(null);
  }, [focused]);

  return (
    <ol class="reasons">
      {reasons.map((reason) => (
        <Item
          key={reason.text}
          reason={reason}
          teaching={teaching}
          focused={reason === focused}
          onToggle={() => setChosen(reason === focused ? null : reason)}
        />
      ))}
    </ol>
  );
}

interface ItemProps {
  reason: Reason;
  teaching: Teaching;
  focused: boolean;
  onToggle: () => void;
}

function Item({ reason, teaching, focused, onToggle }: ItemProps) {
  const id = useId();
  const { scene, rolls } = reason;
  const lesson = teaching.lessonFor(reason);
  const isOnBoard = reason.points.length > 0 || rolls.length > 0;
  const isNew = (term: string) => settings.plain.value && !teaching.hasTaught(term);
  const spans = isNew("notation") ? withNotation(reason.spans) : reason.spans;
  return (
    <li class={`reason ${focused ? "focused" : ""}`} data-kind={reason.kind}>
      <p id={id}>
        {reason.drawback && <Scale class="reason-drawback" role="img" aria-label={t("drawback")} />}
        {spans.map(({ text, term }, i) =>
          term ? (
            <a
              key={i}
              class={`reason-term ${isNew(term) ? "new" : ""}`}
              href={`/reference#${term}`}
              onClick={(event) => {
                event.preventDefault();
                event.stopPropagation();
                openReference(term);
              }}
            >
              {text}
            </a>
          ) : (
            text
          ),
        )}
      </p>
      {(isOnBoard || lesson) && (
        <button
          type="button"
          class="reason-show"
          aria-label={t(isOnBoard ? "show" : "show.lesson")}
          aria-describedby={id}
          aria-pressed={focused}
          onClick={onToggle}
        >
          {isOnBoard ? <Eye aria-hidden /> : <GraduationCap aria-hidden />}
        </button>
      )}
      {focused && (scene || lesson) && (
        <div class="reason-more" ref={reveal}>
          {scene && <small>{t(scene.own_rolls ? "rolls.yours" : "rolls.theirs")}</small>}
          {scene && (
            <Rolls
              rolls={rolls}
              onPick={(first) =>
                openOverlay((onClose) => <RollDialog {...{ scene, rolls, first, onClose }} />)
              }
            />
          )}
          {lesson && <a href={detourTo(lesson.id)}>{t("lesson", { title: lesson.title })}</a>}
        </div>
      )}
    </li>
  );
}

/** On a phone the reasons scroll in a low panel. */
const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });
