import { t } from "../ui/messages";
import type { Problem, ProblemCode } from "../wire/protocol";
import { language } from "./i18n";

/** A refusal or a failure, with a message fit to show. `status` is 0 if the server was not reached. */
export class ApiError extends Error {
  readonly status: number;
  readonly code: ProblemCode | "offline";

  constructor(message: string, status: number, code: ProblemCode | "offline") {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** The server's sentence is English. It names the cause, so for bad input other languages add it. */
export function describeProblem({ code, message }: Problem): string {
  if (language.peek() === "en") return message;
  const translated = t(`problem.${code}`);
  return code === "malformed" || code === "too_large" ? `${translated} (${message})` : translated;
}

async function request<T>(method: string, path: string, body?: unknown): Promise<T> {
  const headers: Record<string, string> = { "Accept-Language": language.peek() };
  const raw = body === undefined || body instanceof Blob || body instanceof FormData;
  if (!raw) headers["Content-Type"] = "application/json";
  let response: Response;
  try {
    response = await fetch(path, { method, headers, body: raw ? body : JSON.stringify(body) });
  } catch {
    throw new ApiError(t("error.unreachable"), 0, "offline");
  }
  const answer = await response.json().catch(() => undefined);
  if (response.ok) return answer;
  const { status } = response;
  // A proxy in front of a stopped server answers with a page of its own.
  if (!answer?.code) throw new ApiError(t("error.status", { status }), status, "offline");
  throw new ApiError(describeProblem(answer), status, answer.code);
}

/** Bodies go as JSON, except files and forms, which go as they are. */
export const api = {
  get: <T>(path: string) => request<T>("GET", path),
  post: <T>(path: string, body?: unknown) => request<T>("POST", path, body),
  put: <T>(path: string, body?: unknown) => request<T>("PUT", path, body),
  delete: <T>(path: string) => request<T>("DELETE", path),
};
