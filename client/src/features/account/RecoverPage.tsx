import { useState } from "preact/hooks";
import type { PageProps } from "../../lib/routes";
import { api } from "../../wire/api";
import type { Welcome } from "../../wire/types";
import { Entrance, KeepCode } from "./Entrance";
import { CodeInput, Form, NameInput, PasswordInput } from "./Form";
import { t } from "./messages";

export default function RecoverPage({ query: { next } }: PageProps) {
  const [welcome, setWelcome] = useState<Welcome>();

  async function recover(typed: (name: string) => string): Promise<void> {
    const body = { name: typed("name"), code: typed("code"), password: typed("newPassword") };
    setWelcome(await api.post("/api/account/recovery", { body }));
  }

  if (welcome) return <KeepCode welcome={welcome} next={next} />;
  return (
    <Entrance title={t("recover")} footer={<p class="muted">{t("recover.lost")}</p>}>
      <p>{t("recover.text")}</p>
      <Form action={t("recover.action")} onSubmit={recover}>
        <NameInput />
        <CodeInput label={t("code")} />
        <PasswordInput label={t("password.new")} isNew />
      </Form>
    </Entrance>
  );
}
