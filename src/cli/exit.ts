export const EXIT = { ok: 0, notOk: 1, badInput: 2 } as const;
