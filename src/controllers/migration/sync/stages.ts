// The states that both sync charts have, before and after each one's own conversion.

export const syncOpening = {
  standBy: { description: 'Does nothing without a settled authority', entry: 'standBy', always: 'idle' },
  ensureSyncFinalizer: {
    description: 'Adds its finalizer to one object',
    entry: 'addFinalizer',
    on: { ok: [{ guard: 'lacksSyncFinalizer', target: 'ensureSyncFinalizer', reenter: true }, { target: 'idle' }] },
  },
} as const;

export const syncClosing = {
  applySynchronizedCondition: {
    id: 'applySynchronizedCondition',
    description: 'Sets Synchronized and its generation',
    entry: 'recordSync',
    on: { ok: 'idle' },
  },
  reportProblem: {
    id: 'reportProblem',
    description: 'Sets Synchronized to False',
    entry: 'reportProblem',
    on: { ok: 'idle' },
  },
} as const;
