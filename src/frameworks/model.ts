// A framework's rules in the form in which the matcher asks for them: by trigger, and with what is the same for every file
// worked out once.
import { escapeRegExp } from '../common/strings';
import type { PathMatcher } from '../facts/api-patterns';
import { lastNamesOf, lazyMatcherOf } from './patterns';
import type { Framework, Rule } from './schema';

export interface CompiledRule {
  rule: Rule;
  matches: PathMatcher;
}

/** The rules with a certain trigger. */
export type RuleWith<Trigger extends string> = Extract<Rule, Record<Trigger, unknown>>;

/** The fields of a `call` rule that say where and how its actions hold. */
const NOT_ACTIONS = new Set(['call', 'containing', 'each', 'when', 'unless', 'syntax', 'channel']);

export class Model {
  readonly calls: CompiledRule[] = [];
  readonly annotations: CompiledRule[] = [];
  readonly files: RuleWith<'file'>[] = [];
  readonly classes: (RuleWith<'subclass'> | RuleWith<'classIn'>)[] = [];
  readonly records: RuleWith<'record'>[] = [];
  readonly variables: RuleWith<'variable'>[] = [];
  /** The last names of the calls that give rows. No API path is traced for any other call. */
  readonly calledNames = new Set<string>();
  /** The ends of further such names, from patterns such as `*_path`. */
  readonly calledEndings: string[] = [];
  /** Whether a wrapper's routes depend on the order of registration. */
  readonly isOrdered: boolean;
  private readonly chained: { name: RegExp; calls: RegExp } | undefined;

  /** @param isUsers The rules come from the workspace's settings. */
  constructor(
    readonly framework: Framework,
    readonly isUsers = false,
  ) {
    for (const rule of framework.rules) this.add(rule);
    for (const name of this.calledNames) if (/^\*\w+$/.test(name)) this.calledEndings.push(name.slice(1));
    this.isOrdered = framework.rules.some(({ wraps }) => wraps?.isInLine ?? wraps?.isOrdered ?? wraps?.isAfterRoutes);
    const names = framework.chains?.map((name) => name.split(/\*+/).map(escapeRegExp).join('\\w*')).join('|');
    if (names)
      this.chained = {
        name: new RegExp(`^(?:${names})$`),
        calls: new RegExp(`(?<=\\(\\))\\.(?:${names})\\(\\)`, 'g'),
      };
  }

  hasRuleFor(called: string): boolean {
    return this.calledNames.has(called) || this.calledEndings.some((ending) => called.endsWith(ending));
  }

  /** Whether the framework mounts routers in the values that have this API path. */
  isRouterType(path: string): boolean {
    const plain = this.withoutChains(path);
    const names = [...this.calledNames];
    return this.calls.some(({ rule, matches }) => rule.mounts && names.some((name) => matches(`${plain}.${name}`)));
  }

  /** Whether a method is among the framework's `chains`. */
  returnsReceiver(name: string): boolean {
    return this.chained?.name.test(name) ?? false;
  }

  withoutChains(path: string): string {
    return this.chained ? path.replace(this.chained.calls, '') : path;
  }

  private add(rule: Rule): void {
    if ('call' in rule) {
      this.calls.push({ rule, matches: lazyMatcherOf(rule.call) });
      if (this.givesRows(rule)) for (const name of lastNamesOf(rule.call)) this.calledNames.add(name);
    } else if ('annotation' in rule) this.annotations.push({ rule, matches: lazyMatcherOf(rule.annotation) });
    else if ('file' in rule) this.files.push(rule);
    else if ('record' in rule) this.records.push(rule);
    else if ('variable' in rule) this.variables.push(rule);
    else this.classes.push(rule);
  }

  /** A rule that only says what a call's result is gives none. Its calls are looked at where that result is used. */
  private givesRows(rule: Rule): boolean {
    const describesResult = (field: string): boolean =>
      field === 'includes' || (field === 'creates' && !this.framework.routerTypes);
    return Object.keys(rule).some((field) => !NOT_ACTIONS.has(field) && !describesResult(field));
  }
}
