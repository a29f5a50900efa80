import { ChevronLeft, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./controls";
import { useLayer } from "./layers";
import { t } from "./messages";

interface Props {
  title: string;
  wide?: boolean;
  onClose: () => void;
  /** Returns to the dialog that led here, as Escape and Back then do. */
  onBack?: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is drawn. On a phone it is a sheet at the bottom. */
export function Dialog({ title, wide, onClose, onBack, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const id = useId();

  useLayer(onBack ?? onClose, true);
  useLayoutEffect(() => element.current?.showModal(), []);

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape does what a click on the backdrop does
    <dialog
      ref={element}
      class={wide ? "dialog wide" : "dialog"}
      aria-labelledby={id}
      onClose={onClose}
      onCancel={(event) => {
        // A phone's Back would hide it even if `onClose` then kept it. A file picker's also comes here.
        if (event.target !== element.current || !event.cancelable) return;
        event.preventDefault();
        onClose();
      }}
      onClick={(event) => event.target === element.current && onClose()}
    >
      <header>
        {onBack && (
          <Button
            kind="quiet"
            class="dialog-back"
            icon={ChevronLeft}
            label={t("back")}
            onClick={onBack}
          />
        )}
        <h2 id={id}>{title}</h2>
        <Button kind="quiet" icon={X} label={t("close")} onClick={onClose} />
      </header>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}
