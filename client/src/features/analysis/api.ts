import type { Setup } from "../../domain/stage/setup";
import { api } from "../../wire/api";

export const readPosition = (id: string) =>
  api.get("/api/analysis/position", { params: { query: { id } } });

export function checkSetup(setup: Setup) {
  const board = { white: [...setup.board.white], black: [...setup.board.black] };
  return api.post("/api/analysis/position", { body: { ...setup, board } });
}
