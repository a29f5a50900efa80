import type { PageProps } from "../../lib/routes";
import { Button } from "../../ui";
import { api } from "../../wire/api";
import { Entrance, goOn } from "./Entrance";
import { Form, NameInput, PasswordInput } from "./Form";
import { t } from "./messages";
import { withNext } from "./onward";

export default function SignInPage({ query: { next } }: PageProps) {
  async function signIn(typed: (name: string) => string): Promise<void> {
    const body = { name: typed("name"), password: typed("password") };
    await api.post("/api/account/sessions", { body });
    goOn(next);
  }
  const footer = (
    <div class="account-other">
      {t("signUp.question")}
      <Button href={withNext("/account/new", next)}>{t("signUp")}</Button>
    </div>
  );
  return (
    <Entrance title={t("signIn")} footer={footer}>
      <p>{t("signIn.text")}</p>
      <Form action={t("signIn")} onSubmit={signIn}>
        <NameInput />
        <PasswordInput label={t("password")} />
      </Form>
      <a href={withNext("/account/recover", next)}>{t("recover.question")}</a>
    </Entrance>
  );
}
