import type { Facts, Rule, Source } from '../../engine/rule';

export const OPERATOR = 'hypershift-operator/controllers';
export const CONFIG_OPERATOR = 'control-plane-operator/hostedclusterconfigoperator/controllers';

/** A place in openshift/hypershift; by default on main, as of August 2026. */
export function upstream(file: string, symbol: string, version: string = '3ee9615567'): Source {
  return { repo: 'openshift/hypershift', version, file, symbol };
}

type MakeRule = <F extends Facts>(
  id: string,
  effect: Rule['effect'],
  place: [file: string, symbol: string],
  say: (facts: F) => string,
  release?: (facts: F) => string,
) => Rule<F>;

/** Makes the rules of one controller, each read in a file of one upstream folder. */
export function ruleReader(controller: string, folder: string, version?: string): MakeRule {
  return (id, effect, [file, symbol], say, release) => {
    const source = upstream(`${folder}/${file}`, symbol, version);
    return { id: `${controller}/${id}`, effect, source, evidence: 'read', say, release };
  };
}
