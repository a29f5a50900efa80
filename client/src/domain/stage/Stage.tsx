import { BookOpen, CircleCheck, Lightbulb, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Board, type BoardProps } from "../../board";
import { Button, Page } from "../../ui";
import { openReference } from "../reference/open";
import { t } from "./messages";
import "./stage.css";

export interface StageFrame {
  title: string;
  /** Where closing leads. */
  back: string;
  /** Shown under the title. */
  status?: ComponentChildren;
}

interface Props extends StageFrame {
  board: BoardProps;
  /** Buttons that stay in reach while the panel scrolls. */
  actions: ComponentChildren;
  children: ComponentChildren;
}

/** One screen with a board and a panel beside or below it: for lessons, puzzles and analysis. */
export function Stage({ title, back, status, board, actions, children }: Props) {
  // The keyboard starts at the words, and Tab leads on to the board and the buttons.
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => panel.current?.focus({ preventScroll: true, focusVisible: false }), []);
  return (
    <Page title={title} hideTitle class="stage">
      <div class="stage-bar">
        <Button kind="quiet" icon={X} label={t("close")} href={back} />
        <div>
          <p class="stage-title" aria-hidden>
            {title}
          </p>
          {status}
        </div>
        <Button
          kind="quiet"
          icon={BookOpen}
          label={t("reference.title")}
          onClick={() => openReference()}
        />
      </div>
      <section ref={panel} class="stage-panel" aria-label={title} tabindex={0}>
        {children}
      </section>
      <div class="stage-board">
        <Board bottom="white" numbers fill {...board} />
      </div>
      <div class="stage-actions">{actions}</div>
    </Page>
  );
}

/** The answer to a try. It is always drawn, so that screen readers hear it change. */
export function Feedback({ right, children }: { right?: boolean; children?: ComponentChildren }) {
  const element = useRef<HTMLDivElement>(null);
  const shown = useRef("");
  useEffect(() => {
    const text = element.current?.textContent ?? "";
    if (text && text !== shown.current) element.current?.scrollIntoView({ block: "nearest" });
    shown.current = text;
  });
  const Icon = right ? CircleCheck : Lightbulb;
  return (
    <div ref={element} class="feedback-place" role="status">
      {children && (
        <div class={`feedback ${right ? "right" : "wrong"}`}>
          <Icon role="img" aria-label={t(right ? "right" : "wrong")} />
          <div>{children}</div>
        </div>
      )}
    </div>
  );
}

/** The way on. It takes the keyboard, since the controls that had it are gone. */
export function Onward(props: { onClick: () => void; children: ComponentChildren }) {
  const button = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => button.current?.querySelector("button")?.focus({ preventScroll: true }),
    [],
  );
  return (
    <div ref={button} class="onward">
      <Button kind="primary" {...props} />
    </div>
  );
}
