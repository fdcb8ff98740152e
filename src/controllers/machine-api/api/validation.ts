import { matches } from '../../../api/selector';
import type { LifecycleHook, MapiMachineSet } from './types';

/** As Go prints a list of hooks in conditions and refusals. */
export function hooksText(hooks: readonly LifecycleHook[]): string {
  return `[${hooks.map(({ name, owner }) => `{Name:${name} Owner:${owner}}`).join(' ')}]`;
}

/** The webhook and the MachineSet controller both make this check. */
export function selectorMismatch({ spec }: MapiMachineSet): string | undefined {
  const labels = spec.template?.metadata?.labels;
  if (matches(spec.selector, labels)) return undefined;
  return `spec.template.metadata.labels: Invalid value: ${JSON.stringify(labels ?? null)}: \`selector\` does not match template \`labels\``;
}
