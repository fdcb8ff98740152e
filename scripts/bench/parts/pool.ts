import { coldRows, type Row } from '../measure';
import { rollout } from '../workloads';

export default async function* (): AsyncIterable<Row> {
  yield* await coldRows('Create and roll one pool of 1,000', rollout(1, 1000));
}
