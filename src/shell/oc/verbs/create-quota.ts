import { parseQuantity } from '../../../api/quantity';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import { CREATE_FLAGS, createGenerated, soleName } from '../creation';
import { amountOf, amountText } from '../describe/amounts';

// k8s.io/kubectl v0.34, pkg/cmd/create/create_quota.go.

function limitOf(pair: string): [resource: string, amount: string] {
  const [resource = '', amount, more] = pair.split('=');
  if (amount === undefined || more !== undefined) fail(`Invalid argument syntax ${pair}, expected <resource>=<value>`);
  if (parseQuantity(amount) === undefined)
    fail("quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'");
  return [resource, amountText(amountOf(amount))];
}

export default {
  name: 'create quota',
  aliases: ['create resourcequota'],
  usage: 'NAME [--hard=RESOURCE=AMOUNT,…] [--scopes=SCOPE,…]',
  summary: 'Create a ResourceQuota. It is stored, and limits nothing here.',
  flags: {
    ...CREATE_FLAGS,
    hard: { type: 'string', help: 'The limits, such as cpu=2,pods=10.' },
    scopes: { type: 'string', help: 'The sorts of pod that it counts, such as BestEffort.' },
  },
  run(call, args): void {
    const name = soleName(args);
    const [hard, scopes] = ['hard', 'scopes'].map((flag) => (args.string(flag) || undefined)?.split(','));
    const limits = hard && Object.fromEntries(hard.map(limitOf));
    if (scopes?.includes('')) fail('invalid resource quota scope ""');
    createGenerated(call, args, {
      apiVersion: 'v1',
      kind: 'ResourceQuota',
      metadata: { name },
      spec: { ...(limits && { hard: limits }), ...(scopes && { scopes }) },
      status: {},
    });
  },
} satisfies Verb;
