import { coldRow, type Row } from '../measure';
import { rollout } from '../workloads';

export default async function* (): AsyncIterable<Row> {
  yield coldRow('Create and roll one pool of 1,000', '20 s', rollout(1, 1000));
}
