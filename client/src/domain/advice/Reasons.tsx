import { Eye, Scale } from "lucide-preact";
import { useEffect, useId, useState } from "preact/hooks";
import { DieIcon } from "../../board";
import { openReference } from "../reference/open";
import type { Reason } from "./advice";
import { t } from "./messages";
import "./advice.css";

interface ReasonsProps {
  reasons: readonly Reason[];
  /** Told which reason was touched, or null when none is, so that the board can light it up. */
  onFocus?: (reason: Reason | null) => void;
}

export function Reasons({ reasons, onFocus }: ReasonsProps) {
  const [chosen, setChosen] = useState<Reason | null>(null);
  const focused = chosen && reasons.includes(chosen) ? chosen : null;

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
          focused={reason === focused}
          onToggle={() => setChosen(reason === focused ? null : reason)}
        />
      ))}
    </ol>
  );
}

function Item(props: { reason: Reason; focused: boolean; onToggle: () => void }) {
  const { reason, focused, onToggle } = props;
  const id = useId();
  return (
    <li class={`reason ${focused ? "focused" : ""}`} data-kind={reason.kind}>
      <p id={id}>
        {reason.drawback && <Scale class="reason-drawback" role="img" aria-label={t("drawback")} />}
        {reason.spans.map(({ text, term }) =>
          term ? (
            <a
              key={term}
              class="reason-term"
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
      {(reason.points.length > 0 || reason.rolls.length > 0) && (
        <button
          type="button"
          class="reason-show"
          aria-label={t("show")}
          aria-describedby={id}
          aria-pressed={focused}
          onClick={onToggle}
        >
          <Eye aria-hidden />
        </button>
      )}
      {focused && reason.rolls.length > 0 && (
        <ul class="reason-rolls" aria-label={t("rolls")}>
          {reason.rolls.map(([high, low]) => (
            <li key={`${high}${low}`}>
              <DieIcon value={high} color="white" />
              <DieIcon value={low} color="white" />
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}
