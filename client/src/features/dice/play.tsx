import { ShieldCheck } from "lucide-preact";
import type { PlayExtension } from "../../domain/match/extension";
import { Button, openOverlay, toast } from "../../ui";
import { t } from "./messages";

async function openVerification(matchId: string): Promise<void> {
  try {
    const { VerificationDialog } = await import("./Verification");
    openOverlay((close) => <VerificationDialog matchId={matchId} onClose={close} />);
  } catch {
    toast(t("unloaded"));
  }
}

export default {
  MenuItems: ({ view, close }) => (
    <button
      type="button"
      onClick={() => {
        close();
        openVerification(view.id);
      }}
    >
      <ShieldCheck aria-hidden />
      {t("title")}
    </button>
  ),
  Ending: ({ view }) =>
    view.result && (
      <Button icon={ShieldCheck} onClick={() => openVerification(view.id)}>
        {t("verify")}
      </Button>
    ),
} satisfies PlayExtension;
