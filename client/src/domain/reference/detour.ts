/** A lesson's address, for a reader who will want to come back to the present page. */
export const detourTo = (lesson: string) =>
  `/learn/${lesson}?from=${encodeURIComponent(location.pathname + location.search)}`;

/** The page that such an address came from. One that would lead off this site is ignored. */
export const originOf = (from?: string) => (from && /^\/[a-z]/.test(from) ? from : undefined);
