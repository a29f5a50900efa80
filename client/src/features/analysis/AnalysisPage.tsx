import { useEffect, useRef, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import type { Color } from "../../board";
import { addressOf, OPENING, setupOf } from "../../domain/stage/setup";
import type { PageProps } from "../../lib/routes";
import { useLoad } from "../../lib/useLoad";
import { Button, Page, Problem, Spinner } from "../../ui";
import type { PositionView } from "../../wire/types";
import { Analysis } from "./Analysis";
import { readPosition } from "./api";
import { Editor } from "./Editor";
import { t } from "./messages";
import "./analysis.css";

/** The address holds the position, so that Back, reloading and sharing need no more code. */
export default function AnalysisPage({ query: { id, edit } }: PageProps) {
  const { route } = useLocation();
  // The last position stays up while the next one loads.
  const [known, setKnown] = useState<PositionView>();
  const loaded = useLoad(async () => (id ? readPosition(id) : undefined), [id]);
  useEffect(() => loaded.data && setKnown(loaded.data), [loaded.data]);
  // Whoever must act first sits at the near edge, and the board never turns after that.
  const bottom = useRef<Color>(undefined);

  const show = (position: PositionView) => {
    setKnown(position);
    route(addressOf(position.xgid), Boolean(edit));
  };

  if (!id) {
    bottom.current ??= "white";
    return <Editor initial={OPENING} bottom={bottom.current} back="/study" onDone={show} />;
  }
  if (loaded.error) {
    return (
      <Page title={t("title")} narrow>
        <Problem error={loaded.error} />
        <Button href="/analysis">{t("edit.title")}</Button>
      </Page>
    );
  }
  if (!known) return <Spinner />;
  bottom.current ??= known.game.actor ?? "white";
  // A finished game has nothing to analyse, but can be edited into one that does.
  if (edit || !known.game.actor) {
    const back = known.game.actor ? addressOf(id) : "/";
    const initial = setupOf(known.game);
    return <Editor key={known.xgid} {...{ initial, back }} bottom={bottom.current} onDone={show} />;
  }
  return <Analysis position={known} bottom={bottom.current} onChange={show} />;
}
