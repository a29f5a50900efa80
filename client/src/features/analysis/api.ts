import { api } from "../../lib/api";
import type { PositionView } from "../../wire/routes/analysis";
import type { Setup } from "./setup";

export const addressOf = (id: string) => `/analysis?id=${encodeURIComponent(id)}`;

export const readPosition = (id: string) =>
  api.get<PositionView>(`/api/analysis/position?id=${encodeURIComponent(id)}`);

export const checkSetup = (setup: Setup) => api.post<PositionView>("/api/analysis/position", setup);
