import type { Setup } from "../../domain/stage/setup";
import { api } from "../../wire/api";
import type { Question } from "../../wire/types";

export const explain = (body: Question) => api.post("/api/coach/explain", { body });

export const readPosition = (id: string) =>
  api.get("/api/analysis/position", { params: { query: { id } } });

export function checkSetup(setup: Setup) {
  const board = { white: [...setup.board.white], black: [...setup.board.black] };
  return api.post("/api/analysis/position", { body: { ...setup, board } });
}
