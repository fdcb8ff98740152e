import { stageModel } from '../../src/ui/stage/model/stager';
import type { Box, StageModel } from '../../src/ui/stage/model/types';
import { scalable, template } from './cluster-api';

const below = (box: Box): Box[] => [box, ...box.children.flatMap(below)];

export const boxesOf = (model: StageModel) => model.groups.flatMap(({ boxes }) => boxes.flatMap(below));
export const tilesOf = (model: StageModel) => boxesOf(model).flatMap(({ tiles }) => tiles);
export const labelsOf = ({ chips }: { chips: { label: string }[] }) => chips.map(({ label }) => label);

export const stageAtEnd = (run) => stageModel(run, { atMs: run.endMs });

/** The model after each write of the scenario, or after about `most` of them, evenly spread. */
export function stagesOf(run, most = Infinity) {
  const writes = run.trace.writes.slice(run.trace.firstWrite);
  const stride = Math.max(1, Math.ceil(writes.length / most));
  return writes
    .filter((_, index) => index % stride === 0)
    .map(({ atMs, index }) => stageModel(run, { atMs, writeCount: index + 1 })) as StageModel[];
}

/** A step that creates a Cluster API MachineSet or MachineDeployment of m5.large machines. */
export function createCapi(kind: string, name: string, replicas: number) {
  const items = [template('small'), scalable(kind, name, { replicas })];
  return `echo '${JSON.stringify({ apiVersion: 'v1', kind: 'List', items })}' | oc apply -f -`;
}

export function createPool(name: string, upgradeType: string, replicas: number) {
  return `hypershift create nodepool aws --name ${name} --cluster-name demo --namespace clusters --instance-type m5.large --node-upgrade-type ${upgradeType} --replicas ${replicas}`;
}
