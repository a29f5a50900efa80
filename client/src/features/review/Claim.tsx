import { Puzzle, UserCheck } from "lucide-preact";
import { useTask } from "../../lib/useTask";
import { Button, confirmed, Problem } from "../../ui";
import { api } from "../../wire/api";
import type { ReviewListing, Side } from "../../wire/types";
import { t } from "./messages";
import { nameOf, ownSide } from "./words";

interface Props {
  listing: ReviewListing;
  side: Side;
  hasBlunders: boolean;
  reload: () => void;
}

/** Practising a side's blunders, and apart from that, saying that the side was yours. */
export function Claim({ listing, side, hasBlunders, reload }: Props) {
  const { busy, error, run } = useTask();
  const own = ownSide(listing);
  if (listing.shared || (listing.you ?? side) !== side) return null;

  async function claim() {
    const name = nameOf(listing, side);
    const question = { title: t("claim.swap", { name }), text: t("claim.swap.text", { name }) };
    if (own && own !== side && !(await confirmed({ ...question, action: t("claim") }))) return;
    const params = { path: { review_id: listing.id } };
    await api.put("/api/practice/reviews/{review_id}", { params, body: { color: side } });
    reload();
  }

  return (
    <>
      {hasBlunders && (
        <Button icon={Puzzle} href={`/practice?review=${listing.id}&color=${side}`}>
          {t("practise")}
        </Button>
      )}
      {(own !== side || listing.claimed?.left_out) && (
        <Button kind="quiet" icon={UserCheck} disabled={busy} onClick={() => run(claim)}>
          {t(own === side ? "claim.again" : "claim")}
        </Button>
      )}
      {error && <Problem error={error} />}
    </>
  );
}
