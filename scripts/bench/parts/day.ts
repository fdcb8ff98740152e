import { coldRows, type Row } from '../measure';
import { bundled } from '../workloads';

export default async function* (): AsyncIterable<Row> {
  yield* await coldRows('`day-of-autoscaling`', bundled('day-of-autoscaling'));
}
