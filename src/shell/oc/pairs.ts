import type { StringMap } from '../../api/object';
import { fail } from '../failure';

/** As Kubernetes' IsEnvVarName, which a template's parameters follow too. */
export function isVariableName(name: string): boolean {
  return /^[-._a-zA-Z][-._a-zA-Z\d]*$/.test(name) && !/^\.(?:$|\.)/.test(name);
}

/** Reads `a=b,c=d` (k8s.io/kubectl v0.34, pkg/generate/generate.go, ParseLabels). */
export function parseLabels(text: string, prefix: string = ''): StringMap {
  const entries = text.split(',').map((pair) => {
    const parts = pair.split('=');
    if (parts.length !== 2) fail(`${prefix}unexpected label spec: ${pair}`);
    return parts[0] ? parts : fail(`${prefix}unexpected empty label key`);
  });
  return Object.fromEntries(entries);
}
