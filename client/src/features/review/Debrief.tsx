import { GraduationCap, Puzzle } from "lucide-preact";
import { useState } from "preact/hooks";
import { detourTo } from "../../domain/reference/detour";
import { Prose } from "../../domain/reference/Prose";
import { useLateRoute } from "../../lib/useLateRoute";
import { useLoad } from "../../lib/useLoad";
import { Button, Choice, Problem, Spinner, toast } from "../../ui";
import { api } from "../../wire/api";
import type { Findings, ReviewListing, Side } from "../../wire/types";
import { t } from "./messages";
import { linkTo, nameOf, ownSide } from "./words";

interface Props {
  listing: ReviewListing;
  findings: Findings;
}

/** The coach's few sentences on the match. Where neither side is known to be you, it asks. */
export function Debrief(props: Props) {
  const { listing } = props;
  const [picked, setPicked] = useState<Side | null>(null);
  const own = ownSide(listing);
  const color = own ?? picked;
  return (
    <section class="card stack review-debrief">
      <h2>{t("debrief")}</h2>
      {!own && (
        <Choice<Side | null>
          label={t("debrief.whose")}
          value={color}
          onChange={setPicked}
          options={listing.players.map(({ side }) => ({
            value: side,
            label: nameOf(listing, side),
          }))}
        />
      )}
      {color && <Sentences {...props} color={color} />}
    </section>
  );
}

function Sentences({ listing, findings, color }: Props & { color: Side }) {
  const route = useLateRoute();
  const [isCollecting, setCollecting] = useState(false);
  const path = { review_id: listing.id };
  // A closer look changes the totals, and may change what there is to say.
  const totals = JSON.stringify(listing.players);
  const { data, error, reload } = useLoad(
    () => api.get("/api/reviews/{review_id}/debrief", { params: { path, query: { color } } }),
    [listing.id, color, totals],
  );
  if (!data) return error ? <Problem error={error} onRetry={reload} /> : <Spinner />;

  const { lesson, puzzles } = data;
  const turn = findings.turns.find(({ at }) => at.join() === data.at?.join());
  const practise = () => {
    setCollecting(true);
    api
      .post("/api/practice/reviews/{review_id}/puzzles", { params: { path }, body: { color } })
      .then(() => route(`/practice/puzzles?only=${puzzles.join()}`))
      .catch((error) => toast(error.message))
      .finally(() => setCollecting(false));
  };
  return (
    <>
      <p>
        <Prose text={data.turning_point} />{" "}
        {turn && <a href={linkTo(listing, turn)}>{t("debrief.turn")}</a>}
      </p>
      <p>
        <Prose text={data.balance} />
      </p>
      <p>
        <Prose text={data.habit} />
      </p>
      {lesson && (
        <div class="row">
          <Button icon={GraduationCap} href={detourTo(lesson.id)}>
            {t("debrief.lesson", { title: lesson.title })}
          </Button>
          {puzzles.length > 0 && (
            <Button icon={Puzzle} data-commits disabled={isCollecting} onClick={practise}>
              {t("debrief.puzzles")}
            </Button>
          )}
        </div>
      )}
    </>
  );
}
