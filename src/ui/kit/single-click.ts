/** For a button that turns into its opposite: the second half of a double click would take back the first. */
export function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail <= 1) return;
  event.preventDefault();
  event.stopPropagation();
}
