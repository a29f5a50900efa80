import type { ComponentChildren } from "preact";
import { Page } from "./Page";

interface Props {
  title: string;
  hideTitle?: boolean;
  /** A `Board` with `fill`. */
  board: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

/** A board as large as fits, with a panel beside it, or below it on an upright screen. */
export function BoardPage({ title, hideTitle, board, class: extra = "", children }: Props) {
  return (
    <Page title={title} hideTitle class={`board-page ${extra}`}>
      <div class="board-page-board">{board}</div>
      <div class="board-page-panel stack">
        {!hideTitle && (
          <p class="board-page-title" aria-hidden>
            {title}
          </p>
        )}
        {children}
      </div>
    </Page>
  );
}
