// Apart from `simulate`, so that the page can use it without the simulator.

/** What `breaks` and predictions call an expectation: its name, or else its script. */
export function expectationName({ name, command }: { name?: string; command: string }): string {
  return name ?? command.trim();
}
