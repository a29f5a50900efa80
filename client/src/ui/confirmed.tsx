import { Button } from "./controls";
import { Dialog } from "./Dialog";
import { t } from "./messages";
import { openOverlay } from "./overlays";

interface Question {
  title: string;
  /** What will be lost. */
  text: string;
  /** The words on the button that goes ahead. */
  action: string;
}

/** Asks before something is destroyed. */
export function confirmed({ title, text, action }: Question): Promise<boolean> {
  return new Promise((resolve) =>
    openOverlay((close) => {
      const answer = (isMeant: boolean) => () => {
        close();
        resolve(isMeant);
      };
      return (
        <Dialog title={title} onClose={answer(false)}>
          <p>{text}</p>
          <Button kind="danger" onClick={answer(true)}>
            {action}
          </Button>
          <Button onClick={answer(false)}>{t("cancel")}</Button>
        </Dialog>
      );
    }),
  );
}
