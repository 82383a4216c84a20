import { remember } from '../../common/collections';
import type { Snapshot } from '../../indexing/snapshot';
import { traceFlow } from './flow';
import { LANGUAGES } from '../../languages/registry';
import type { FlowAnswer, FlowEnds } from './model';
import { prepare } from './prepare';
import { IrCache } from './program/ir-cache';
import { Library } from './program/library';
import { Program, type Lower } from './program/program';
import { Units } from './program/units';
import { mergedRules } from '../../common/flow-rules';
import { FLOW_RULES } from '../../frameworks/flow';

export interface AnalysisOptions {
  cacheFolder: string;
  assetsFolder: string;
  /** More questions will follow, so the first one prepares the workspace for them. */
  isLongLived?: boolean;
  limits?: FlowLimits;
}

/** Each limit's default is defined beside the code that it bounds. */
export interface FlowLimits {
  /** The tasks that one search may run. */
  tasks?: number;
  /** The number of lines in the largest workspace that is prepared. */
  preparedLines?: number;
  /** The bytes of IR that stay in memory between questions. */
  keptBytes?: number;
}

/** What one engine keeps from one question to the next. Caches only: no answer depends on them. */
export class FlowAnalysis {
  private readonly units: Units;
  private readonly programs = new WeakMap<Snapshot, Program>();
  private known: { settings: string; libraries: Library[] } | undefined;
  private mustPrepare: boolean;
  private readonly limits: FlowLimits;

  constructor(options: AnalysisOptions) {
    this.limits = options.limits ?? {};
    this.units = new Units(new IrCache(options), this.limits.keptBytes);
    this.mustPrepare = options.isLongLived ?? false;
  }

  async answer(snapshot: Snapshot, ends: FlowEnds, lower: Lower, signal?: AbortSignal): Promise<FlowAnswer> {
    const program = remember(
      this.programs,
      snapshot,
      () => new Program(snapshot, this.units, this.librariesOf(snapshot)),
    );
    try {
      const answer = await traceFlow(program, ends, lower, signal, this.limits.tasks);
      if (this.mustPrepare) await prepare(program, lower, signal, this.limits.preparedLines);
      this.mustPrepare = false;
      return answer;
    } finally {
      program.endQuestion();
      // The program still refers to the evicted files, so drop it too.
      if (this.units.trim(snapshot)) this.programs.delete(snapshot);
    }
  }

  private librariesOf({ settings: { flow } }: Snapshot): Library[] {
    const settings = JSON.stringify(flow);
    if (this.known?.settings !== settings)
      this.known = {
        settings,
        libraries: LANGUAGES.flatMap((language) =>
          language.flow ? new Library(language.flow, mergedRules(...(FLOW_RULES[language.flow.id] ?? []), flow)) : [],
        ),
      };
    return this.known.libraries;
  }
}
