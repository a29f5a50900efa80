import { Button, Page, Problem, Spinner } from "../../ui";
import type { ApiError } from "../../wire/api";
import { t } from "./messages";

/** In place of an event that has not come yet, or will not. */
export function Missing({ error }: { error?: ApiError }) {
  const isGone = error?.code === "not_found" || error?.code === "malformed";
  return (
    <Page title={t(isGone ? "gone" : "title")} narrow>
      {!error && <Spinner />}
      {error && (isGone ? <p>{t("gone.text")}</p> : <Problem error={error} />)}
      {isGone && (
        <p>
          <Button href="/events">{t("title")}</Button>
        </p>
      )}
    </Page>
  );
}
