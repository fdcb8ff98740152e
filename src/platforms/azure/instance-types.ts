import type { InstanceType } from '../platform';

const GIB_PER_CPU: Record<string, number> = { D: 4, E: 8, F: 2, NC: 7 };
const SIZE = /^Standard_(?:([DEF])(2|4|8|16|32|48|64|96)([adps]{0,3})_v[2-6]|(NC)(4|8)as_T4_v3)$/i;

export function instanceType(name: string): InstanceType | undefined {
  const parts = SIZE.exec(name);
  if (!parts) return undefined;
  const family = parts[1]?.toUpperCase() ?? 'NC';
  const cpu = Number(parts[2] ?? parts[5]);
  const memoryMiB = cpu * (GIB_PER_CPU[family] ?? 4) * 1024;
  return { cpu, memoryMiB, gpu: family === 'NC' ? 1 : 0, arch: parts[3]?.includes('p') ? 'arm64' : 'amd64' };
}
