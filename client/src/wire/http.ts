import type { Problem, ProblemCode } from "./protocol";

/** A refused request. The code is "offline" when the server could not be reached. */
export class RequestError extends Error {
  readonly code: ProblemCode | "offline";

  constructor(code: ProblemCode | "offline", message: string) {
    super(message);
    this.code = code;
  }
}

/** Call `/api{path}`. A Blob is sent as it is, and any other body as JSON. */
export async function request<Reply>(
  method: "GET" | "POST" | "PUT" | "DELETE",
  path: string,
  body?: unknown,
  signal?: AbortSignal,
): Promise<Reply> {
  const headers: Record<string, string> = { "Accept-Language": document.documentElement.lang };
  let payload: BodyInit | null = null;
  if (body instanceof Blob) {
    payload = body;
  } else if (body !== undefined) {
    headers["Content-Type"] = "application/json";
    payload = JSON.stringify(body);
  }
  let response: Response;
  try {
    response = await fetch(`/api${path}`, { method, headers, body: payload, signal: signal ?? null });
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new RequestError("offline", "The server cannot be reached.");
  }
  if (response.ok) return (response.status === 204 ? undefined : await response.json()) as Reply;
  // A proxy in front of a stopped server answers with a page of its own.
  const problem = (await response.json().catch(() => null)) as Problem | null;
  throw new RequestError(problem?.code ?? "offline", problem?.message ?? response.statusText);
}
