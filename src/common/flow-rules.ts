// What data flow is told about packages, and what a project asks of it. The built-in rules (frameworks/flow/) and those
// under `flow` in the settings file have the same form. The doc comments are also what the editor shows in that file.

/** Each name is an API pattern (facts/api-patterns.ts). Sources, sinks and sanitizers may also be symbol ids. */
export interface FlowRules {
  /** By `io:` name, the values and functions that data comes from. */
  sources: Record<string, string[]>;
  /** By `io:` name, the functions whose arguments go there, and nowhere else. */
  sinks: Record<string, string[]>;
  /** A value that is passed to one of these stops there. */
  sanitizers: string[];
  /** Outside code, with all its members, that may give a value back but does not send, store or log it. */
  selfContained: string[];
  /** Functions whose result holds only their first argument. A key among the others goes no further. */
  verifiers: string[];
  /** Sinks whose result and errors hold nothing of what they are given. */
  consumers: string[];
  /** Functions that render their arguments into a response, with the workspace's templates. */
  renderers: string[];
  /** Methods that write their own object to the database. They stay gaps for other sinks, since they run hooks. */
  savers: string[];
  /** Functions that give the environment variable which their first argument names. */
  environmentGetters: string[];
  /** Functions that check an object, such as the environment, and give a copy of it. They may print what they reject. */
  copiers: string[];
  /** Base classes that fill each field from the environment variable of its name. */
  settingsClasses: string[];
  /** Decorators of methods that their class runs while it makes an instance. What they return goes into that instance. */
  validators: string[];
  /** Objects whose members are the variables of the project's settings module. */
  settingsObjects: string[];
  /** Words that mark a parameter of a route's handler as no part of the request: its name, type or annotation. */
  injected: string[];
}

/** The two ends of a question, as they are given to `flow`. */
export interface FlowPair {
  /** A symbol or an `io:` name. */
  source: string;
  /** A symbol or an `io:` name. */
  sink: string;
}

/** A gap that someone has read, and found to lead nowhere. An `UNKNOWN` answer gives the entry to add. */
export interface CheckedPlace extends FlowPair {
  /** The symbol that has the line, or a file that is not analysed. */
  in: string;
  /** A hash of that line or file. The entry lapses when the code is edited. */
  code: string;
}

export interface FlowSettings extends FlowRules {
  /** The sources and sinks that must not meet, for `diff --fail-on flow`. */
  forbidden: FlowPair[];
  /** The gaps that were read and lead nowhere. Each holds for one source and sink. */
  checked: CheckedPlace[];
}

export const NO_FLOW_RULES: FlowRules = {
  sources: {},
  sinks: {},
  sanitizers: [],
  selfContained: [],
  verifiers: [],
  consumers: [],
  renderers: [],
  savers: [],
  environmentGetters: [],
  copiers: [],
  settingsClasses: [],
  validators: [],
  settingsObjects: [],
  injected: [],
};

/** The rules of all the parts together. */
export function mergedRules(...parts: readonly Partial<FlowRules>[]): FlowRules {
  const merged = structuredClone(NO_FLOW_RULES);
  for (const part of parts) {
    for (const key of Object.keys(merged) as (keyof FlowRules)[]) {
      if (key !== 'sources' && key !== 'sinks') merged[key].push(...(part[key] ?? []));
      else for (const [io, names] of Object.entries(part[key] ?? {})) (merged[key][io] ??= []).push(...names);
    }
  }
  return merged;
}
