import type { ApiError } from '@keely/contracts';
import type { Scope } from '@keely/scopes';
import type { Definition } from '../agents/definition.js';
import type { Result, RunOutline, Step, Usage } from '../runs/run.js';

/** A run in a worker's hands. */
export interface ActiveRun<Kind extends Definition = Definition> extends Pick<
  RunOutline,
  'id' | 'appId' | 'kind' | 'subject' | 'grantId' | 'scopes' | 'contentType'
> {
  agentName: string;
  definition: Kind;
  payload: Buffer;
  /** The person's date when the run was queued, or UTC's. */
  today: string;
  steps: Step[];
  trace: string;
}

export interface Try {
  stepId: string;
  signal: AbortSignal;
  /** Whether an earlier try may have had its effect without being recorded. */
  mayRepeat: boolean;
}

export interface Outcome {
  output: unknown;
  read?: Scope[];
  usage?: Usage;
}

/** The step that a run takes next. Each function fails the step by throwing an `ApiError`. */
export interface Action {
  id: string;
  tool: string;
  skipped?(): boolean;
  input?(): unknown;
  perform(input: unknown, attempt: Try): Promise<Outcome>;
}

/** A kind of agent. Both answers follow from the recorded steps alone, so any worker can go on with any run. */
export interface Program<Kind extends Definition> {
  /** Undefined while there is more to do. */
  result(run: ActiveRun<Kind>): Result | undefined;
  next(run: ActiveRun<Kind>): Action;
}

export const doneSteps = ({ steps }: ActiveRun): Step[] => steps.filter(({ status }) => status !== 'waiting');

export const DAY_MS = 86_400_000;

export interface Patience {
  /** How long after its first try the step gives up. */
  forMs: number;
  /** The pause doubles from the first to the longest. */
  firstPauseMs: number;
  longestPauseMs: number;
  /** Whether the run gives up its place among its agent's runs meanwhile. */
  aside?: boolean;
}

/** A passing fault: the step waits, holding no worker, and is tried again. */
export class TryLater extends Error {
  override readonly name = 'TryLater';

  constructor(
    readonly fault: ApiError,
    readonly patience: Patience,
    /** The other side's `Retry-After`. */
    private readonly retryAfter?: string,
  ) {
    super(fault.message);
  }

  pauseMs(tries: number, now: number): number {
    const { firstPauseMs, longestPauseMs } = this.patience;
    const backoff = Math.min(longestPauseMs, firstPauseMs * 2 ** (tries - 1)) * (1 + Math.random() / 4);
    const asked = Number(this.retryAfter) * 1000 || Date.parse(this.retryAfter ?? '') - now || 0;
    return Math.ceil(Math.max(backoff, asked));
  }
}
