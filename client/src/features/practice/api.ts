import type { Color } from "../../board";
import { api } from "../../wire/api";
import type { Attempt, PracticeView } from "../../wire/types";

export const loadPractice = () => api.get("/api/practice");
export const loadPuzzle = (only?: string[]) =>
  api.get("/api/practice/puzzles/next", { params: { query: { only } } });
export const loadProgress = () => api.get("/api/progress");

export const claimReview = (review: string, color: Color | null) =>
  api.put("/api/practice/reviews/{review_id}", {
    params: { path: { review_id: review } },
    body: { color },
  });

export const addPuzzles = (review: string, color: Color) =>
  api.post("/api/practice/reviews/{review_id}/puzzles", {
    params: { path: { review_id: review } },
    body: { color },
  });

export const answerPuzzle = (id: string, attempt: Attempt) =>
  api.post("/api/practice/puzzles/{puzzle_id}/answer", {
    params: { path: { puzzle_id: id } },
    body: attempt,
  });

export const removePuzzle = (id: string) =>
  api.delete("/api/practice/puzzles/{puzzle_id}", { params: { path: { puzzle_id: id } } });
export const restorePuzzle = (id: string) =>
  api.post("/api/practice/puzzles/{puzzle_id}/restore", { params: { path: { puzzle_id: id } } });
export const bringBack = (key: string) =>
  api.post("/api/progress/matches/{key}/restore", { params: { path: { key } } });
export const leaveOut = (key: string) =>
  api.delete("/api/progress/matches/{key}", { params: { path: { key } } });

/** Collects the mistakes of every new review in which the player's side is known. */
export async function collect(): Promise<PracticeView> {
  const practice = await loadPractice();
  const known = practice.new_reviews.filter((review) => review.color);
  // One that fails stays new, and so is asked about, without holding up the others.
  for (const { id, color } of known) await claimReview(id, color).catch(() => undefined);
  return known.length ? loadPractice() : practice;
}
