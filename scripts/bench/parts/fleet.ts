import { coldRows, type Row } from '../measure';
import { bundled } from '../workloads';

export default async function* (): AsyncIterable<Row> {
  yield* await coldRows('`thousand-machine-rollout`', bundled('thousand-machine-rollout'), ['gain 3', 'gain 1']);
}
