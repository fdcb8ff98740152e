import { coldRow, type Row } from '../measure';
import { bundled } from '../workloads';

export default async function* (): AsyncIterable<Row> {
  yield coldRow('A day of autoscaling, with 500 Nodes and 5,000 pods', '20 s', bundled('day-of-autoscaling'));
}
