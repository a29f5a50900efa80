import { beforeEach, expect, test, vi } from "vitest";
import { loadLanguage } from "../lib/i18n";
import { api, fetchFile } from "./api";

// openapi-fetch takes these as it is imported. Node's Request needs a whole address.
const fetch = vi.hoisted(() => {
  const Whole = globalThis.Request;
  vi.stubGlobal(
    "Request",
    class extends Whole {
      constructor(path: string, init: RequestInit) {
        super(`http://test${path}`, init);
      }
    },
  );
  const fake = vi.fn<(request: Request) => Promise<Response>>();
  vi.stubGlobal("fetch", fake);
  return fake;
});
const ask = () => api.get("/api/matches/{match_id}", { params: { path: { match_id: "a/b" } } });
const refuse = (code: string, translated: string | null = null) =>
  fetch.mockResolvedValue(Response.json({ code, message: "Line 7.", translated }, { status: 400 }));

beforeEach(() => loadLanguage("tr"));

test("a call names the language, escapes its parameters and returns the body", async () => {
  fetch.mockResolvedValue(Response.json({ id: "a/b" }));
  expect(await ask()).toEqual({ id: "a/b" });
  const request = fetch.mock.lastCall?.[0];
  expect(request?.url).toBe("http://test/api/matches/a%2Fb");
  expect(request?.headers.get("Accept-Language")).toBe("tr");
});

test("a refusal is translated, by the server or else by its code", async () => {
  refuse("malformed", "Satır 7.");
  await expect(ask()).rejects.toThrow(/^Satır 7\.$/);
  refuse("malformed");
  await expect(ask()).rejects.toThrow(/^Sunucu[^(]*$/);
  await loadLanguage("en");
  refuse("busy");
  await expect(ask()).rejects.toMatchObject({ message: "Line 7.", code: "busy", status: 400 });
});

test("no answer, and a proxy's own page, both mean that the server is away", async () => {
  fetch.mockRejectedValue(new TypeError());
  await expect(ask()).rejects.toMatchObject({ code: "offline", status: 0 });
  fetch.mockResolvedValue(new Response("<h1>Bad Gateway</h1>", { status: 502 }));
  await expect(ask()).rejects.toMatchObject({ code: "offline", status: 502 });
});

test("a file comes under the server's name, or fails with a sentence", async () => {
  const headers = { "Content-Disposition": 'attachment; filename="ann-bora.mat"' };
  fetch.mockResolvedValue(new Response("1 point match", { headers }));
  const file = await fetchFile("/api/file");
  expect([file.name, await file.text()]).toEqual(["ann-bora.mat", "1 point match"]);
  refuse("malformed", "Satır 7.");
  await expect(fetchFile("/api/file")).rejects.toThrow("Satır 7.");
  fetch.mockResolvedValue(new Response("<h1>Bad gateway</h1>", { status: 502 }));
  await expect(fetchFile("/api/file")).rejects.toMatchObject({ status: 502, code: "offline" });
});
