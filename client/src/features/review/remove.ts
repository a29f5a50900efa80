import { confirmed, toast } from "../../ui";
import { api } from "../../wire/api";
import type { ReviewListing } from "../../wire/types";
import { t } from "./messages";
import { pairing } from "./words";

/** Asks first. Whether the review has gone. */
export async function removeReview(listing: ReviewListing): Promise<boolean> {
  const text = t("remove.text", { pairing: pairing(listing) });
  if (!(await confirmed({ title: t("remove"), text, action: t("remove.confirm") }))) return false;
  try {
    await api.delete("/api/reviews/{review_id}", { params: { path: { review_id: listing.id } } });
    return true;
  } catch (error) {
    toast((error as Error).message);
    return false;
  }
}
