import { useState } from "preact/hooks";
import { isUnderWay } from "../../../domain/jobs/jobs";
import { useLoad } from "../../../lib/useLoad";
import { api } from "../../../wire/api";
import type { Line } from "../../../wire/types";
import { ask, type Question, useFollowing } from "./examining";

export type Verdicts = ReturnType<typeof useVerdicts>;

/** The position's figures, and its searches and rollouts, of which one is shown: first, the last. */
export function useVerdicts(id: string, isWanted: boolean) {
  const params = { query: { id } };
  const figures = useLoad(
    async () => (isWanted ? api.get("/api/analysis/figures", { params }) : null),
    [id, isWanted],
  );
  const listed = useLoad(
    async () => (isWanted ? api.get("/api/analysis/examinations", { params }) : []),
    [id, isWanted],
  );
  const [chosen, setChosen] = useState<{ id: string; job: string }>();
  const [picked, setPicked] = useState<{ id: string; name: string }>();

  const all = listed.data ?? [];
  const looks = all.filter(
    ({ position, question }) => position === id && ["search", "rollout"].includes(question.type),
  );
  const job = chosen?.id === id ? chosen.job : looks.at(-1)?.job.id;
  const following = useFollowing(job);
  const verdict = following.data?.found.verdict ?? figures.data?.verdict;

  return {
    figures,
    looks,
    elsewhere: all.filter(
      (each) => each.position !== id && each.question.type === "rollout" && isUnderWay(each.job),
    ),
    job,
    following,
    verdict,
    selected:
      verdict?.lines.find((line) => picked?.id === id && line.name === picked.name) ??
      verdict?.lines[0],
    pick: ({ name }: Line) => setPicked({ id, name }),
    show: (job: string) => setChosen({ id, job }),
    async start(question: Question) {
      const begun = await ask(id, question);
      setChosen({ id, job: begun.job.id });
      listed.reload();
      following.reload();
    },
  };
}
