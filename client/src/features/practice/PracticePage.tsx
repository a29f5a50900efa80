import { ChartLine, Puzzle, ScanSearch } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { COLORS } from "../../board/position";
import type { PageProps } from "../../lib/routes";
import { useLateRoute } from "../../lib/useLateRoute";
import { useLoad } from "../../lib/useLoad";
import { formatWait } from "../../lib/wait";
import { Button, Page, Problem, Spinner } from "../../ui";
import type { PracticeView } from "../../wire/types";
import { addPuzzles, collect } from "./api";
import { t } from "./messages";
import { NothingYet } from "./NothingYet";
import { MOST_ASKED, WhoAreYou } from "./WhoAreYou";
import "./practice.css";

const LONGEST_TIMER = 60 * 60_000;

export default function PracticePage({ query }: PageProps) {
  const route = useLateRoute();
  const { data, error, reload } = useLoad(async () => {
    const color = COLORS.find((color) => color === query.color);
    if (query.review && color) {
      await addPuzzles(query.review, color);
      route("/practice", true);
    }
    return collect();
  }, []);

  useEffect(() => {
    if (!data?.next_due) return;
    const timer = setTimeout(reload, Math.min(data.next_due, LONGEST_TIMER));
    return () => clearTimeout(timer);
  }, [data]);

  const hasAny = Boolean(data?.matches || data?.puzzles);
  return (
    <Page title={t("title")} narrow>
      {error && <Problem error={error} onRetry={reload} />}
      {!data && !error && <Spinner label={t("collecting")} />}
      {data?.new_reviews.slice(0, MOST_ASKED).map((review) => (
        <WhoAreYou key={review.id} review={review} onAnswer={reload} />
      ))}
      {data && hasAny && <Today practice={data} />}
      {data && !hasAny && !data.new_reviews.length && <NothingYet promise={t("how.puzzles")} />}
    </Page>
  );
}

function Today({ practice: { due, puzzles, next_due } }: { practice: PracticeView }) {
  return (
    <>
      <div class="card practice-today">
        <h2>{due ? t("due", { count: due }) : t(puzzles ? "due.none" : "noBlunders")}</h2>
        <p class="muted">
          {t("kept", { count: puzzles })}{" "}
          {!due && next_due !== null && t("nextDue", { when: formatWait(next_due) })}
        </p>
        {due > 0 && (
          <Button kind="primary" icon={Puzzle} href="/practice/puzzles">
            {t("start")}
          </Button>
        )}
      </div>
      <p class="muted">{t("explanation")}</p>
      <div class="row">
        <Button icon={ChartLine} href="/progress">
          {t("progress")}
        </Button>
        <Button icon={ScanSearch} href="/review">
          {t("toReview")}
        </Button>
      </div>
    </>
  );
}
