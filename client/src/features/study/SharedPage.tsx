import { SaveButton } from "../../domain/keeping/SaveButton";
import type { PageProps } from "../../lib/routes";
import { useLoad } from "../../lib/useLoad";
import { Page, Problem, Spinner } from "../../ui";
import { ApiError, api } from "../../wire/api";
import { KeptPositions } from "./KeptPositions";
import { t } from "./messages";
import "./study.css";

/** Somebody's position or collection, behind their link. */
export default function SharedPage({ params: { token = "" } }: PageProps) {
  const { data, error, reload } = useLoad(
    () => api.get("/api/shared/{token}/positions", { params: { path: { token } } }),
    [token],
  );
  const isGone = error instanceof ApiError && error.code === "not_found";
  const isSingle = (data?.positions.length ?? 0) < 2;
  return (
    <Page
      title={data?.name ?? t("shared")}
      narrow={isSingle}
      class={isSingle ? "study-single" : ""}
    >
      {isGone && <p class="notice info">{t("shared.gone")}</p>}
      {error && !isGone && <Problem error={error} onRetry={reload} />}
      {!data && !error && <Spinner />}
      {data?.positions.length === 0 && <p class="muted">{t("positions", { count: 0 })}</p>}
      {data && (
        <KeptPositions
          positions={data.positions}
          actions={({ game }) => <SaveButton xgid={game.xgid} />}
        />
      )}
    </Page>
  );
}
