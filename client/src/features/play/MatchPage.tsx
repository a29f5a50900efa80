import { useEffect, useMemo } from "preact/hooks";
import { Feed } from "../../domain/match/feed";
import type { PageProps } from "../../lib/routes";
import { Button, Page, Spinner } from "../../ui";
import { t } from "./messages";
import { Table } from "./Table";
import "./play.css";

export default function MatchPage({ params }: PageProps) {
  const feed = useMemo(() => new Feed(params.id ?? ""), [params.id]);
  useEffect(() => () => feed.close(), [feed]);
  const scene = feed.scene.value;

  if (feed.link.value === "gone") {
    return (
      <Page title={t("gone.title")} narrow>
        <p>{t("gone.text")}</p>
        <p>
          <Button kind="primary" href="/">
            {t("home")}
          </Button>
        </p>
      </Page>
    );
  }
  if (!scene) {
    return (
      <main class="play-loading">
        <Spinner label={feed.link.value === "lost" ? t("link.lost") : undefined} />
      </main>
    );
  }
  return <Table feed={feed} scene={scene} />;
}
