/** Where `?next=` leads, unless that is another site. */
export function onward(next: string | undefined, origin: string): string {
  try {
    const url = new URL(next ?? "/", origin);
    return url.origin === origin ? url.href : "/";
  } catch {
    return "/";
  }
}

/** Another way in, which leads on to the same place. */
export const withNext = (path: string, next: string | undefined) =>
  next ? `${path}?next=${encodeURIComponent(next)}` : path;
