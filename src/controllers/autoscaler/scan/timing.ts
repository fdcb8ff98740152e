import { WATCH_MS } from '../../../api/latency';
import { SECOND } from '../../../engine/duration';

/** An immediate rescan waits just long enough for the cache to show the last write. */
const RESCAN_MS = WATCH_MS + 1;

/**
 * The real client allows a burst of 10 requests and then 5 a second (--kube-client-burst, --kube-client-qps).
 * A scan that scales makes at least two, so after this many rescans in a row they come a second apart.
 */
const RESCAN_BURST = 5;

export function wholeSecond(atMs: number): number {
  return Math.floor(atMs / SECOND) * SECOND;
}

/** The time of one scan. Every comparison with it goes through here, so it knows when an answer will next differ. */
export class ScanTime {
  nextMs = Infinity;
  /** The same, for the comparisons that a run must wait for before it settles. */
  nextNeededMs = Infinity;

  constructor(
    readonly nowMs: number,
    /** It follows another scan within the same second. */ readonly isRescan: boolean = false,
  ) {}

  reached(atMs: number, needed: boolean = true): boolean {
    if (this.nowMs >= atMs) return true;
    this.nextMs = Math.min(this.nextMs, atMs);
    if (needed) this.nextNeededMs = Math.min(this.nextNeededMs, atMs);
    return false;
  }

  /** Upstream's "older than" is strict. */
  passed(atMs: number): boolean {
    return this.reached(atMs + 1);
  }
}

/**
 * When to scan. Scans fall on marks one interval apart, but a mark is skipped when the scan would
 * repeat the last: nothing it reads has changed, it has twice reached the same result, and no time has come.
 */
export class Loop {
  /** Counts changes to what scans read. */
  changes = 0;
  private lastScanMs: number;
  private dueMs: number;
  private neededMs: number;
  private changesSeen = 0;
  private sameUntilMs = -Infinity;
  /** The present scan reads what the last one did. */
  private repeating = false;
  private rescansInRow = 0;
  private rescanAsked = false;

  constructor(
    private readonly intervalMs: number,
    startMs: number,
  ) {
    this.lastScanMs = wholeSecond(startMs);
    this.dueMs = this.neededMs = this.lastScanMs + intervalMs;
  }

  /** When the next scan is, and whether the run must wait for it. */
  next(): { atMs: number; needed: boolean } {
    return { atMs: this.dueMs, needed: this.neededMs < Infinity };
  }

  /** Returns whether the plan changed. */
  noteChange(nowMs: number): boolean {
    this.changes++;
    return this.require(this.markAt(nowMs));
  }

  /** For frequent loops. Pods that turn unschedulable within one second share a scan. */
  hurry(nowMs: number): boolean {
    return this.require(wholeSecond(nowMs) + SECOND);
  }

  rescan(nowMs: number): void {
    this.rescanAsked = true;
    this.require(++this.rescansInRow > RESCAN_BURST ? wholeSecond(nowMs) + SECOND : nowMs + RESCAN_MS);
  }

  begin(nowMs: number): ScanTime {
    if (!this.rescanAsked) this.rescansInRow = 0;
    this.rescanAsked = false;
    const isRescan = wholeSecond(nowMs) === this.lastScanMs;
    this.lastScanMs = wholeSecond(nowMs);
    this.repeating = this.changes === this.changesSeen && this.lastScanMs < this.sameUntilMs;
    this.changesSeen = this.changes;
    this.dueMs = this.neededMs = Infinity;
    return new ScanTime(this.lastScanMs, isRescan);
  }

  /** `progressed`: the scan left work for the next, which no change in the cluster will announce. */
  end(time: ScanTime, progressed: boolean): void {
    if (progressed || !this.repeating) this.require(this.markAt(this.lastScanMs));
    this.sameUntilMs = progressed ? -Infinity : time.nextMs;
    this.require(this.markAt(time.nextNeededMs));
    this.dueMs = Math.min(this.dueMs, this.markAt(time.nextMs));
  }

  private markAt(atMs: number): number {
    return this.lastScanMs + Math.max(1, Math.ceil((atMs - this.lastScanMs) / this.intervalMs)) * this.intervalMs;
  }

  private require(atMs: number): boolean {
    if (atMs >= this.neededMs) return false;
    this.neededMs = atMs;
    this.dueMs = Math.min(this.dueMs, atMs);
    return true;
  }
}
