import createClient, { type MaybeOptionalInit } from "openapi-fetch";
import type { PathsWithMethod, RequiredKeysOf, SuccessResponse } from "openapi-typescript-helpers";
import { language, SOURCE_LANGUAGE } from "../lib/i18n";
import { t } from "./messages";
import type { paths } from "./schema";
import type { Problem, ProblemCode } from "./types";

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

/** The server translates the causes of bad input. For the rest, the code says enough. */
export function describeProblem({ code, message, translated }: Problem): string {
  return language.peek() === SOURCE_LANGUAGE ? message : (translated ?? t(`problem.${code}`));
}

type Method = "get" | "post" | "put" | "delete";
type Options<Init> = RequiredKeysOf<Init> extends never ? [Init?] : [Init];
type Reply<Operation> = Operation extends {
  responses: infer Replies extends Record<number, unknown>;
}
  ? SuccessResponse<Replies, "application/json">
  : never;

const client = createClient<paths>();
client.use({ onRequest: ({ request }) => request.headers.set("Accept-Language", language.peek()) });

function unreachable(): never {
  throw new ApiError(t("error.unreachable"), 0, "offline");
}

function refusal({ status }: Response, problem?: Problem): ApiError {
  // A proxy in front of a stopped server answers with a page of its own.
  if (!problem?.code) return new ApiError(t("error.status", { status }), status, "offline");
  return new ApiError(describeProblem(problem), status, problem.code);
}

function calls<M extends Method>(method: M) {
  return async <Path extends PathsWithMethod<paths, M>>(
    path: Path,
    ...[options]: Options<MaybeOptionalInit<paths[Path], M>>
  ): Promise<Reply<paths[Path][M]>> => {
    const { data, error, response } = await client
      .request(method, path, options as never)
      .catch(unreachable);
    if (response.ok) return data as never;
    throw refusal(response, error as Problem | undefined);
  };
}

/** openapi-fetch's calls, which here return the reply's body or throw an `ApiError`. */
export const api = {
  get: calls("get"),
  post: calls("post"),
  put: calls("put"),
  delete: calls("delete"),
};

/** A file under the name that the server gives it. It fails as `api` does. */
export async function fetchFile(url: string): Promise<File> {
  const headers = { "Accept-Language": language.peek() };
  const response = await fetch(url, { headers }).catch(unreachable);
  if (!response.ok) throw refusal(response, await response.json().catch(() => undefined));
  const name = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
  const blob = await response.blob().catch(unreachable);
  return new File([blob], name ?? "barpoint", { type: blob.type });
}

/** The options that send a file as it is. */
export const asFile = (file: Blob) => ({
  body: file as never,
  bodySerializer: () => file,
  headers: { "Content-Type": "application/octet-stream" },
});
