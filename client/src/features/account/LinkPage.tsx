import { useLoad } from "../../lib/useLoad";
import { Button, Problem, Spinner } from "../../ui";
import { ApiError, api } from "../../wire/api";
import { Entrance, goOn } from "./Entrance";
import { Form } from "./Form";
import { t } from "./messages";

/** The code is in the fragment, and is used only on a tap, once its account has been named. */
export default function LinkPage() {
  const body = { code: location.hash.slice(1) };
  const { data, error, reload } = useLoad(
    () => api.post("/api/account/link/owner", { body }),
    [body.code],
  );
  const signIn = () => api.post("/api/account/link/session", { body }).then(() => goOn());
  const isSpent = error instanceof ApiError && error.code === "wrong_code";
  return (
    <Entrance title={t("link.title")}>
      {!data && !error && <Spinner />}
      {error && !isSpent && <Problem error={error} onRetry={reload} />}
      {isSpent && (
        <>
          <Problem error={t("link.spent")} />
          <Button href="/account/sign-in">{t("link.instead")}</Button>
        </>
      )}
      {data && (
        <Form action={t("signIn")} onSubmit={signIn}>
          <p class="account-name">
            <bdi>{data.name}</bdi>
          </p>
          <p>{t("link.check")}</p>
        </Form>
      )}
    </Entrance>
  );
}
