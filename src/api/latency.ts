// A watch event takes longer than a reply. So a controller's second write lands before the write of
// whoever its first one woke, which is the order that real clusters usually show.

/** From a controller's call to the server acting on it. */
export const REQUEST_MS = 1;

/** From the server acting to the controller having the reply. */
export const REPLY_MS = 1;

/** From a write to its arrival in the caches. */
export const WATCH_MS = 2;
