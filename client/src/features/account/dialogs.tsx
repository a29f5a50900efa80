import { useState } from "preact/hooks";
import { OneTimeLink } from "../../domain/link/OneTimeLink";
import { Dialog, toast } from "../../ui";
import { api } from "../../wire/api";
import { goOn } from "./Entrance";
import { Form, PasswordInput } from "./Form";
import { t } from "./messages";
import { RecoveryCode } from "./RecoveryCode";

export interface DialogProps {
  name: string;
  onClose: () => void;
}

/** The hidden name tells a password manager which password is wanted. */
function OwnPassword({ name, label = t("password") }: { name: string; label?: string }) {
  return (
    <>
      <input hidden readOnly autocomplete="username" value={name} />
      <PasswordInput label={label} />
    </>
  );
}

export function LinkDialog({ onClose }: DialogProps) {
  async function make() {
    const { code, seconds } = await api.post("/api/account/link");
    return { path: `/account/link#${code}`, seconds };
  }
  return (
    <Dialog title={t("link")} onClose={onClose}>
      <OneTimeLink
        make={make}
        describe={(minutes) => t("link.text", { minutes })}
        onExpired={onClose}
      />
    </Dialog>
  );
}

export function PasswordDialog({ name, onClose }: DialogProps) {
  async function change(typed: (name: string) => string): Promise<void> {
    const body = { password: typed("password"), new_password: typed("newPassword") };
    await api.put("/api/account/password", { body });
    onClose();
    toast(t("password.changed"));
  }
  return (
    <Dialog title={t("password.change")} onClose={onClose}>
      <p>{t("password.change.text")}</p>
      <Form action={t("password.change")} onSubmit={change}>
        <OwnPassword name={name} label={t("password.present")} />
        <PasswordInput label={t("password.new")} isNew />
      </Form>
    </Dialog>
  );
}

export function CodeDialog({ name, onClose }: DialogProps) {
  const [code, setCode] = useState("");
  async function renew(typed: (name: string) => string): Promise<void> {
    const body = { password: typed("password") };
    setCode((await api.post("/api/account/recovery-code", { body })).recovery_code);
  }
  return (
    <Dialog title={t("code.new")} onClose={onClose}>
      {code ? (
        <RecoveryCode name={name} code={code} onKept={onClose} />
      ) : (
        <Form action={t("code.new.action")} onSubmit={renew}>
          <p>{t("code.new.text")}</p>
          <OwnPassword name={name} />
        </Form>
      )}
    </Dialog>
  );
}

export function DeleteDialog({ name, onClose }: DialogProps) {
  async function remove(typed: (name: string) => string): Promise<void> {
    await api.post("/api/account/deletion", { body: { password: typed("password") } });
    goOn();
  }
  return (
    <Dialog title={t("delete")} onClose={onClose}>
      <p>{t("delete.text")}</p>
      <p>{t("delete.others")}</p>
      <Form action={t("delete.action")} isDangerous onSubmit={remove}>
        <OwnPassword name={name} />
      </Form>
    </Dialog>
  );
}
