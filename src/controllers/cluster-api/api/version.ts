// Kubernetes versions, as Machines and control planes state them.

export function isSemanticVersion(version: string): boolean {
  return /^v\d+\.\d+\.\d+([-+][\w.+-]+)?$/.test(version);
}

function numbersOf(version: string): number[] {
  return (/(\d+)\.(\d+)(?:\.(\d+))?/.exec(version) ?? []).slice(1).map((digits = '0') => Number(digits));
}

/** The 33 of `v1.33.4`. NaN for what is no version. */
export function minorOf(version: string): number {
  return numbersOf(version)[1] ?? NaN;
}

/** By major, minor and patch. */
export function compareVersions(a: string, b: string): number {
  const other = numbersOf(b);
  return (
    numbersOf(a)
      .map((number, index) => number - (other[index] ?? 0))
      .find(Boolean) ?? 0
  );
}
