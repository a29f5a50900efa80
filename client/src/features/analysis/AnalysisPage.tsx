import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { useLoad } from "../../lib/useLoad";
import type { PageProps } from "../../shell/routes";
import { Button, Page, Problem, Spinner } from "../../ui";
import type { PositionView } from "../../wire/routes/analysis";
import { Analysis } from "./Analysis";
import { addressOf, readPosition } from "./api";
import { Editor } from "./Editor";
import { t } from "./messages";
import { OPENING, setupOf } from "./setup";
import "./analysis.css";

/** The address holds the position, so that Back, reloading and sharing all just work. */
export default function AnalysisPage({ query: { id } }: PageProps) {
  const { route } = useLocation();
  const [editing, setEditing] = useState<string>();
  const [known, setKnown] = useState<PositionView>();
  const loaded = useLoad(async () => (id ? setKnown(await readPosition(id)) : undefined), [id]);

  const show = (position: PositionView) => {
    setKnown(position);
    setEditing(undefined);
    route(addressOf(position.xgid), position.xgid === id);
  };

  if (!id) return <Editor initial={OPENING} onDone={show} />;
  if (loaded.error) {
    return (
      <Page title={t("title")} narrow>
        <Problem error={loaded.error} />
        <Button href="/analysis">{t("edit.title")}</Button>
      </Page>
    );
  }
  if (!known) return <Spinner />;
  if (editing === id) return <Editor initial={setupOf(known.game)} onDone={show} />;
  return <Analysis position={known} onEdit={() => setEditing(id)} onChange={show} />;
}
