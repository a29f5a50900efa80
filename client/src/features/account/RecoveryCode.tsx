import { Copy, Download } from "lucide-preact";
import { Button, copyText } from "../../ui";
import { t } from "./messages";
import "./account.css";

interface Props {
  name: string;
  code: string;
  onKept: () => void;
}

export function RecoveryCode({ name, code, onKept }: Props) {
  const note = `${t("name")}: ${name}\n${t("code")}: ${code}\n${location.origin}/account/recover\n`;
  return (
    <>
      <p>{t("code.text")}</p>
      <code class="account-code">{code}</code>
      <div class="account-pair">
        <Button icon={Copy} onClick={() => copyText(code)}>
          {t("code.copy")}
        </Button>
        <a
          class="button"
          href={`data:text/plain;charset=utf-8,${encodeURIComponent(note)}`}
          download="barpoint-recovery-code.txt"
        >
          <Download aria-hidden />
          {t("code.save")}
        </a>
      </div>
      <Button kind="primary" onClick={onKept}>
        {t("code.kept")}
      </Button>
    </>
  );
}
