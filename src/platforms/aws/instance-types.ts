import type { InstanceType } from '../platform';

/** vCPUs, MiB and GPUs of the types that no naming rule gives. */
const IRREGULAR: Record<string, [number, number, number]> = {
  't3.micro': [2, 1024, 0],
  't3.small': [2, 2048, 0],
  't3.medium': [2, 4096, 0],
  'c5.9xlarge': [36, 73728, 0],
  'c5.18xlarge': [72, 147456, 0],
  'g4dn.12xlarge': [48, 196608, 4],
  'p3.2xlarge': [8, 62464, 1],
  'p3.8xlarge': [32, 249856, 4],
};

const GIB_PER_CPU: Record<string, number> = { c: 2, m: 4, t: 4, r: 8, g: 4 };
const REGULAR = /^([cmr](?:5[ad]?|[678][aig]d?)|m4|t3a?|t4g|g4dn|g5)\.(large|(2|4|8|12|16|24)?xlarge)$/;

export function instanceType(name: string): InstanceType | undefined {
  const known = Object.hasOwn(IRREGULAR, name) ? IRREGULAR[name] : undefined;
  if (known) return { cpu: known[0], memoryMiB: known[1], gpu: known[2], arch: 'amd64' };
  const [, family, size, times = '1'] = REGULAR.exec(name) ?? [];
  if (!family) return undefined;
  const cpu = size === 'large' ? 2 : 4 * Number(times);
  const series = family.charAt(0);
  if ((series === 't' && cpu > 8) || (series === 'g' && (cpu === 2 || cpu === 48 || cpu > 64))) return undefined;
  const memoryMiB = cpu * (GIB_PER_CPU[series] ?? 4) * 1024;
  return { cpu, memoryMiB, gpu: series === 'g' ? 1 : 0, arch: /^.\dg/.test(family) ? 'arm64' : 'amd64' };
}
