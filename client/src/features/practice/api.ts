import type { Color } from "../../board";
import { api } from "../../lib/api";
import type { Attempt, PracticeView, PuzzleView, Solution } from "../../wire/routes/practice";
import type { ProgressView } from "../../wire/routes/progress";

export const loadPractice = () => api.get<PracticeView>("/api/practice");
export const loadPuzzle = () => api.get<PuzzleView | null>("/api/practice/puzzles/next");
export const loadProgress = () => api.get<ProgressView>("/api/progress");

export const claimReview = (review: string, color: Color | null) =>
  api.put(`/api/practice/reviews/${encodeURIComponent(review)}`, { color });

export const answerPuzzle = (id: string, attempt: Attempt) =>
  api.post<Solution>(`/api/practice/puzzles/${id}/answer`, attempt);

export const removePuzzle = (id: string) => api.delete(`/api/practice/puzzles/${id}`);
export const leaveOut = (key: string) => api.delete(`/api/progress/matches/${key}`);

/** Collects the mistakes of every new review in which the player's side is known. */
export async function collect(): Promise<PracticeView> {
  const practice = await loadPractice();
  const known = practice.new_reviews.filter((review) => review.color);
  // One that fails stays new, and so is asked about, without holding up the others.
  for (const { id, color } of known) await claimReview(id, color).catch(() => undefined);
  return known.length ? loadPractice() : practice;
}
