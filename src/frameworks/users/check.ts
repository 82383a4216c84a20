// Checks users' frameworks against the schema. A bad rule is left out and the others hold.
import { en } from 'zod/locales';
import * as z from 'zod/mini';
import { messageOf } from '../../common/errors';
import { alternativesOf } from '../../facts/api-patterns';
import { partOf } from '../triggers/files';
import { allFrameworks } from '../registry';
import { frameworkSchema, type Framework, type Rule } from '../schema';

export interface Fault {
  path: (string | number)[];
  message: string;
}

export const MAX_RULES = 1000;
/** The time that a pattern takes to match grows with the power of this. */
const MAX_WILDCARDS = 4;

/** A team may leave out what only the built-in frameworks need to say. */
export const userFrameworkSchema = z.partial(frameworkSchema, { packages: true, manifests: true, syntax: true });

const headSchema = z.extend(userFrameworkSchema, { rules: z.array(z.unknown()).check(z.maxLength(MAX_RULES)) });
/** Each kind of rule, by its trigger, which is its first field. */
const RULE_SCHEMAS = new Map<string, z.ZodMiniType<Rule>>(
  frameworkSchema.shape.rules.def.element.def.options.map((option) => [Object.keys(option.shape)[0]!, option]),
);

export function checkFrameworks(written: unknown): Checked<Framework> {
  const builtIn = allFrameworks();
  const anyManifests = [...new Set(builtIn.flatMap(({ manifests }) => manifests))];
  return checkRuleSets(written, 'framework', headSchema, builtIn, (head, keepRules) => {
    const unusable = patternFaults({ ...head, rules: [] }, []);
    if (unusable.length) return unusable;
    const rules = keepRules(checkRule);
    const syntax = head.syntax ?? (head.channel === 'http' ? 'colons' : 'plain');
    return { ...head, packages: head.packages ?? [], manifests: head.manifests ?? anyManifests, syntax, rules };
  });
}

export interface Checked<T> {
  accepted: T[];
  faults: Fault[];
}

/** Gives those of a set's rules that pass a check, and reports the others. */
type KeepRules = <R>(check: (written: unknown) => R | Fault[]) => R[];

/** Checks a list of frameworks or libraries. `complete` gives a set with its defaults, or why it cannot be used. */
export function checkRuleSets<Head extends { name: string; rules: unknown[] }, T>(
  written: unknown,
  kind: 'framework' | 'library',
  schema: z.ZodMiniType<Head>,
  builtIn: readonly { name: string }[],
  complete: (head: Head, keepRules: KeepRules) => T | Fault[],
): Checked<T> {
  if (!Array.isArray(written)) return { accepted: [], faults: [{ path: [], message: 'it must be a list' }] };
  const faults: Fault[] = [];
  const names = new Set(builtIn.map(({ name }) => name));
  const accepted = written.flatMap((each: unknown, index): T[] => {
    const keep = <R>(result: R | Fault[], above: Fault['path'], what: string): R[] => {
      if (!Array.isArray(result)) return [result];
      for (const { path, message } of result)
        faults.push({ path: [index, ...above, ...path], message: `${message}; the ${what} is not used` });
      return [];
    };
    const [head] = keep(parsed(schema, each), [], kind);
    if (!head) return [];
    if (names.has(head.name)) return keep<T>([{ path: ['name'], message: 'the name is taken' }], [], kind);
    names.add(head.name);
    const keepRules: KeepRules = (check) =>
      head.rules.flatMap((rule, position) => keep(check(rule), ['rules', position], 'rule'));
    return keep(complete(head, keepRules), [], kind);
  });
  return { accepted, faults };
}

function checkRule(written: unknown): Rule | Fault[] {
  const rule = parsedRule(RULE_SCHEMAS, written);
  if (Array.isArray(rule)) return rule;
  if (Object.keys(rule).length === 1) return [{ path: [], message: 'it has no action, such as serves or handles' }];
  if ('call' in rule && /\*[^.#]*$/.test(rule.call))
    return [{ path: ['call'], message: 'the last name of a call cannot have a *' }];
  const faults = patternFaults(rule, []);
  return faults.length ? faults : rule;
}

/** Parses a rule by the schema of its trigger, which gives better messages than the union of all would. */
export function parsedRule<T>(byTrigger: ReadonlyMap<string, z.ZodMiniType<T>>, written: unknown): T | Fault[] {
  const [trigger, ...others] = Object.keys(written ?? {}).filter((key) => byTrigger.has(key));
  if (trigger && !others.length) return parsed(byTrigger.get(trigger)!, written);
  return [{ path: [], message: `a rule needs exactly one of ${[...byTrigger.keys()].join(', ')}` }];
}

function parsed<T>(schema: z.ZodMiniType<T>, written: unknown): T | Fault[] {
  const result = z.safeParse(schema, written, { error: en().localeError });
  if (result.success) return result.data;
  return result.error.issues.map((issue) => ({
    path: [...(issue.path as Fault['path']), ...(issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])],
    message: issue.code === 'unrecognized_keys' ? 'there is no such field' : issue.message,
  }));
}

/** Any text may be a pattern, so each is held to the limits of one. */
export function patternFaults(value: unknown, path: Fault['path']): Fault[] {
  if (typeof value === 'object' && value)
    return Object.entries(value).flatMap(([key, inner]) =>
      patternFaults(inner, [...path, Array.isArray(value) ? Number(key) : key]),
    );
  if (typeof value !== 'string') return [];
  try {
    if (alternativesOf(value).some((each) => each.split(/\*+/).length > MAX_WILDCARDS + 1))
      return [{ path, message: `a pattern can have at most ${MAX_WILDCARDS} wildcards` }];
    if (path[0] === 'file' || path[0] === 'except') partOf('', value);
    return [];
  } catch (error) {
    return [{ path, message: error instanceof SyntaxError ? 'its parentheses do not match' : messageOf(error) }];
  }
}
