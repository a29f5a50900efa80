import { useState } from "preact/hooks";
import { COLORS, type Color } from "../../board/position";
import { Button, Spinner, toast } from "../../ui";
import type { NewReview } from "../../wire/types";
import { claimReview } from "./api";
import { t } from "./messages";

/** At once. After a batch of files, one answer usually settles the rest by name. */
export const MOST_ASKED = 3;

/** Asks about a review of a file, or of a match between two people on this device. */
export function WhoAreYou({ review, onAnswer }: { review: NewReview; onAnswer: () => void }) {
  const [busy, setBusy] = useState(false);
  const name = (color: Color) => review[color] || t(color);
  const answer = (color: Color | null) => {
    setBusy(true);
    claimReview(review.id, color).then(onAnswer, (error) => {
      setBusy(false);
      toast(error.message);
    });
  };
  return (
    <div class="card stack who-are-you">
      <p class="row">
        <strong>{t("who")}</strong>
        <a href={`/review/${review.id}`}>{t("who.review")}</a>
      </p>
      {busy ? (
        <Spinner label={t("collecting")} />
      ) : (
        <div class="row">
          {COLORS.map((color) => (
            <Button key={color} onClick={() => answer(color)}>
              <span class={`chip ${color}`} /> {name(color)}
            </Button>
          ))}
          <Button kind="quiet" onClick={() => answer(null)}>
            {t("who.neither")}
          </Button>
        </div>
      )}
    </div>
  );
}
