import type { ComponentChildren } from "preact";
import "./banner.css";

interface Props {
  label: string;
  text: string;
  /** Its buttons. */
  children: ComponentChildren;
}

/** A call that lies over whichever page is open. */
export function Banner({ label, text, children }: Props) {
  return (
    <aside class="banner" aria-label={label}>
      <p role="alert">{text}</p>
      {children}
    </aside>
  );
}
