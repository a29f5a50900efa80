import { Download } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { ownName } from "../../domain/match/NameField";
import type { PageProps } from "../../lib/routes";
import { useLoad } from "../../lib/useLoad";
import { Button } from "../../ui";
import { api } from "../../wire/api";
import type { Welcome } from "../../wire/types";
import { downloadAll } from "./download";
import { Entrance, KeepCode } from "./Entrance";
import { CodeInput, Form, NameInput, PasswordInput } from "./Form";
import { t } from "./messages";
import { onward, withNext } from "./onward";

/** An invitation comes in the fragment, which stays out of proxies' logs. */
export default function SignUpPage({ query: { next } }: PageProps) {
  const { data } = useLoad(() => api.get("/api/account"), []);
  const [welcome, setWelcome] = useState<Welcome>();
  useEffect(() => {
    if (data?.account && !welcome) location.replace(onward(next ?? "/account", location.origin));
  }, [data]);

  async function signUp(typed: (name: string) => string): Promise<void> {
    const body = { name: typed("name"), password: typed("newPassword"), invitation: typed("code") };
    setWelcome(await api.post("/api/account", { body }));
  }

  if (welcome) return <KeepCode welcome={welcome} next={next} />;
  const footer = (
    <>
      <div class="account-other">
        {t("signIn.question")}
        <Button href={withNext("/account/sign-in", next)}>{t("signIn")}</Button>
      </div>
      <p class="muted">{t("signUp.optional")}</p>
      <Button kind="quiet" icon={Download} onClick={downloadAll}>
        {t("export")}
      </Button>
    </>
  );
  return (
    <Entrance title={t("signUp")} footer={footer}>
      <p>{t("signUp.text")}</p>
      <Form action={t("signUp.action")} onSubmit={signUp}>
        <NameInput start={ownName.peek()} />
        <PasswordInput label={t("password")} isNew />
        {data?.by_invitation && (
          <CodeInput label={t("invitation")} start={location.hash.slice(1)} />
        )}
      </Form>
    </Entrance>
  );
}
