import { Unlink } from "lucide-preact";
import { pathOf, revoke } from "../../domain/keeping/LinkDialog";
import { useLoad } from "../../lib/useLoad";
import { Button, Page, Problem, Spinner } from "../../ui";
import { api } from "../../wire/api";
import { t } from "./messages";
import { describeLink } from "./words";
import "./study.css";

export default function CollectionsPage() {
  const { data, error, reload } = useLoad(
    () => Promise.all([api.get("/api/collections"), api.get("/api/links")]),
    [],
  );
  const [collections, links] = data ?? [[], []];
  return (
    <Page title={t("tool.collections")} narrow>
      {error && <Problem error={error} onRetry={reload} />}
      {!data && !error && <Spinner />}
      {data && !collections.length && <p class="muted">{t("empty")}</p>}
      {collections.map(({ id, name, size }) => (
        <a key={id} class="card study-entry" href={`/study/collections/${id}`}>
          <strong>{name}</strong>
          <small>{t("positions", { count: size })}</small>
        </a>
      ))}
      {links.length > 0 && <h2>{t("links")}</h2>}
      {links.map((link) => (
        <div key={link.token} class="card study-entry">
          <span>
            <a href={pathOf(link)}>{link.title}</a>
            <small>{describeLink(link)}</small>
            <small>
              <code>{pathOf(link)}</code>
            </small>
          </span>
          <Button icon={Unlink} onClick={async () => (await revoke(link)) && reload()}>
            {t("links.revoke")}
          </Button>
        </div>
      ))}
    </Page>
  );
}
