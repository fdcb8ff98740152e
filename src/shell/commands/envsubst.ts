import type { Command } from '../command';

const REFERENCE = /\$([A-Za-z_]\w*)|\$\{([A-Za-z_]\w*)(?::?[=-]([^{}]*))?\}/g;

/** It also takes `${VAR:=default}`, as Cluster API's templates need. */
export default {
  names: ['envsubst'],
  run(call, [only]): void {
    const wanted =
      only === undefined ? undefined : [...only.matchAll(REFERENCE)].map(([, bare, braced]) => bare ?? braced);
    call.stdout = call.stdin.replace(REFERENCE, (whole, bare?: string, braced?: string, fallback?: string) => {
      const name = bare ?? braced ?? '';
      return wanted && !wanted.includes(name) ? whole : call.exported[name] || (fallback ?? '');
    });
  },
} satisfies Command;
