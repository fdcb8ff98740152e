import { coldRow, type Row } from '../measure';
import { bundled } from '../workloads';

export default async function* (): AsyncIterable<Row> {
  yield coldRow('Create and roll 1,000 machines in 50 pools', '10 s, 500 MB', bundled('thousand-machine-rollout'));
}
