import { switchesOf } from '../../cluster/why/reason';
import type { RunContext } from '../worker/context';
import { pathsTo } from './drawing';
import { arrowId } from './lit-path';
import type { ChartUse } from './overlay';
import { indexCharts } from './records';

/** By chart. */
export function chartUses(context: RunContext): Record<string, ChartUse> {
  const uses: Record<string, ChartUse> = {};
  for (const [id, { reconciles }] of context.cached(indexCharts)) {
    const [states, arrows] = [new Set<string>(), new Set<string>()];
    const switches = new Map<string, ChartUse['switches'][number]>();
    for (const { path } of reconciles)
      for (const { state, exit, switches: read } of path) {
        states.add(state);
        if (exit) arrows.add(arrowId(exit));
        for (const one of switchesOf(read)) switches.set(`${state} ${one.name} ${one.switchValue}`, { ...one, state });
      }
    uses[id] = {
      states: [...new Set([...states].flatMap(pathsTo))],
      arrows: [...arrows],
      switches: [...switches.values()],
    };
  }
  return uses;
}
