import pLimit, { type LimitFunction } from 'p-limit';
import type { RunOutcome } from '../run/report.ts';
import type { RunRequest } from '../run/request.ts';
import { Runner } from './runner.ts';
import { sweepScratch } from './scratch.ts';
import type { RunHooks } from './supervision.ts';

/** A runner is replaced after this many runs, so that a slow leak in a library can't build up. */
const MAX_RUNS = 2000;

interface Member {
  runner: Runner;
  /** Null until its first run. */
  owner: string | null;
  runs: number;
}

/** Warm runners for at most `size` runs at once. A runner is reused only for the same owner. */
export class RunnerPool {
  readonly #size: number;
  readonly #limit: LimitFunction;
  readonly #busy = new Set<Member>();
  /** The longest idle comes first. */
  #idle: Member[] = [];
  #closed = false;

  constructor({ size }: { size: number }) {
    this.#size = size;
    this.#limit = pLimit(size);
    this.#keepOneFresh();
    void sweepScratch();
  }

  async ready(): Promise<void> {
    await Promise.all(this.#idle.map(({ runner }) => runner.ready));
  }

  run(owner: string, request: RunRequest, hooks: RunHooks): Promise<RunOutcome> {
    return this.#limit(async () => {
      const member = this.#take(owner);
      try {
        if (this.#closed) await member.runner.close();
        return await member.runner.run(request, hooks);
      } finally {
        this.#giveBack(member);
      }
    });
  }

  /** Kills every runner; a run that is under way ends as interrupted. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#idle, ...this.#busy].map(({ runner }) => runner.close()));
  }

  #take(owner: string): Member {
    this.#keepOneFresh();
    const member =
      this.#idle.findLast((idle) => idle.owner === owner) ??
      this.#idle.find((idle) => idle.owner === null) ??
      freshMember();
    this.#idle = this.#idle.filter((idle) => idle !== member);
    this.#busy.add(member);
    member.owner = owner;
    this.#keepOneFresh();
    return member;
  }

  #giveBack(member: Member): void {
    this.#busy.delete(member);
    if (this.#closed || ++member.runs >= MAX_RUNS) void member.runner.close();
    else this.#idle.push(member);
    const used = this.#idle.filter((idle) => idle.owner !== null && idle.runner.alive);
    if (used.length > this.#size) void used[0]!.runner.close();
  }

  #keepOneFresh(): void {
    this.#idle = this.#idle.filter(({ runner }) => runner.alive);
    if (this.#closed || this.#idle.some((idle) => idle.owner === null)) return;
    this.#idle.push(freshMember());
  }
}

function freshMember(): Member {
  return { runner: new Runner(), owner: null, runs: 0 };
}
