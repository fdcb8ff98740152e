// Apart from `simulate`, so that the page can use it without the simulator.

/** What `breaks` and predictions call an expectation: its name, or else its script. */
export function expectationName({ name, command }: { name?: string; command: string }): string {
  return name ?? command.trim();
}

/** An expectation's name, with its place among the steps if another has the same one. */
export function expectationLabels(
  steps: readonly { index: number; name?: string; expect?: string }[],
): Map<number, string> {
  const names = steps.flatMap(({ index, name, expect }) =>
    expect === undefined ? [] : [[index, expectationName({ name, command: expect })] as const],
  );
  const isShared = (name: string): boolean => names.filter(([, other]) => other === name).length > 1;
  return new Map(names.map(([index, name]) => [index, isShared(name) ? `${name} (step ${index + 1})` : name]));
}
