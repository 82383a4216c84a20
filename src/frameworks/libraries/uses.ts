// Finds the uses that one file makes through a library: the fields that its calls and classes name, and the methods that
// the library runs for them.
import { remember } from '../../common/collections';
import { Flag, type Call, type Declaration, type Reference } from '../../facts/facts';
import { isPlainString } from '../../facts/literals';
import { declarationsOf } from '../../linker/inference/names';
import { isBuiltin, isVague, optionsOf, OUTSIDE_TYPE, type Type } from '../../linker/inference/types';
import { ANY_NAME, type NamedUse } from '../../linker/libraries';
import { callsWorkspace } from '../declarations';
import { argumentsAt } from '../selectors';
import { matchCalledValue, matchFunction, matchMethod, type CallMatch } from './calls';
import { originalName } from './compiled';
import { NameReader } from './names';
import type { Site } from './results';
import type { Names } from './schema';
import type { LibraryValues } from './values';

/** In a rule's `runs`, constructing the subject. */
const CONSTRUCTS = 'new';
/** How many levels of an object literal are searched for a value whose expected type has a shape. */
const MAX_OPTION_DEPTH = 2;

export function usesThrough(values: LibraryValues): NamedUse[] {
  return new UseFinder(values).run();
}

class UseFinder {
  private readonly reader: NameReader;

  constructor(private readonly values: LibraryValues) {
    this.reader = new NameReader(values);
  }

  run(): NamedUse[] {
    const { values } = this;
    const { file } = values.inference;
    const hasShapedTypes = values.hook.hasShapedTypes?.() ?? false;
    for (const reference of file.references) {
      const call = reference.expression;
      if (reference.role !== 'call' || call.kind !== 'call') continue;
      const matches = this.matchesOf(call);
      for (const match of matches) this.apply(match, reference);
      if (matches.length) continue;
      if (call.labels) this.unresolvedKeywords(call, reference);
      if (hasShapedTypes) this.shapedArguments(call, reference);
    }
    for (const declaration of file.classes) if (declaration.symbol) this.classRules(declaration);
    return [...this.reader.uses, ...(values.hook.uses?.() ?? [])];
  }

  private matchesOf(call: Call): readonly CallMatch[] {
    const { values } = this;
    const byMethod = matchMethod(call, values);
    if (byMethod.length || !call.args.length) return byMethod;
    const byPath = matchFunction(call, values);
    const mayConstruct = call.labels !== undefined || call.form === 'new';
    return byPath.length || !mayConstruct
      ? byPath
      : optionsOf(values.inference.calls.calleeOf(call)).flatMap((callee) => matchCalledValue(call, callee, values));
  }

  private apply({ effects: { names, runs }, site }: CallMatch, reference: Reference): void {
    const { from, at } = reference;
    if (runs || (site.value && this.values.hook.runs)) this.linkRuns(runs ?? [], site, reference);
    if (!names) return;
    const subject = this.values.results.subjectAt(names.in ?? 'subject', site);
    if (names.of) return subject && this.settings(names, site, subject);
    // A function of the workspace that takes the library's place may take other arguments, unless they go by name.
    const isReplaced = callsWorkspace(site.call!, this.values.inference);
    const isCertain = !isReplaced || Object.keys(names.reads).every((selector) => selector.endsWith('='));
    this.reader.readAll(names.reads, site, { from, at, subject: subject ?? OUTSIDE_TYPE, isCertain });
  }

  private linkRuns(methods: readonly string[], site: Site, { from, at }: Reference): void {
    const { inference, results, hook } = this.values;
    const { callee } = site.call!;
    const options = optionsOf(results.subjectAt('subject', site) ?? OUTSIDE_TYPE);
    const classes = options.flatMap((option) => this.values.classIn(option) ?? []);
    const declarations = classes.flatMap((instance) =>
      methods.flatMap((name) => {
        if (name !== CONSTRUCTS) return declarationsOf(inference.members.lookUp(instance, name, Flag.Value).matches);
        const constructors = inference.calls.candidatesOf({ kind: 'class', instance }, true);
        return [instance.shape, ...constructors.map(({ declaration }) => declaration)];
      }),
    );
    if (site.value && callee.kind === 'member') declarations.push(...(hook.runs?.(site.value, callee.name) ?? []));
    const outcome = !methods.length || classes.length === options.length ? 'exact' : 'likely';
    // The site is not that of the call itself, whose arguments are not the arguments of these methods.
    this.reader.uses.push({ kind: 'calls', from, at: at + 1, name: '', holder: '', declarations, outcome });
  }

  /** In `rows.filter(days__gt=21)`, where nothing is known of the variable `rows`, `days` may be any field of that name. */
  private unresolvedKeywords({ callee, labels, at: offsets }: Call, { from, at }: Reference): void {
    const { library, inference } = this.values;
    if (callee.kind !== 'member' || callee.object.kind !== 'name' || !library.distinctiveNames.has(callee.name)) return;
    if (!optionsOf(inference.values.of(callee.object)).every(isVague)) return;
    const { separator } = library.rules;
    labels!.forEach((label, position) => {
      const name = separator ? label.split(separator, 1)[0]! : label;
      if (!/^[\p{L}_]/u.test(name)) return;
      const site = { from, at: offsets?.[position] ?? at };
      this.reader.uses.push({ kind: 'references', ...site, name, holder: '', declarations: [], outcome: 'unresolved' });
    });
  }

  private classRules(declaration: Declaration): void {
    const { library, paths, results } = this.values;
    const apply = (names: Names, site: Site): void => {
      const subject = results.subjectAt(names.in ?? 'self', site);
      if (subject) this.settings(names, site, subject);
    };
    for (const annotation of declaration.annotations ?? []) {
      const { call } = annotation;
      for (const { rule, matches } of library.annotations.get(originalName(call.callee)) ?? [])
        if (paths.ofAnnotation(annotation).some(matches))
          apply(rule.names, { call, declaration, settings: declaration });
    }
    for (const { rule, matches } of declaration.bases?.length ? library.subclasses : []) {
      const settings = rule.nested ? declaration.members!.names.get(rule.nested)?.[0] : declaration;
      if (!settings?.members || !settingsIn(rule.names).some(({ name }) => settings.members!.names.has(name))) continue;
      if (this.values.basesOf(declaration).some(matches)) apply(rule.names, { declaration, settings });
    }
  }

  /** Reads the variables of a class, such as the `fields` of a form. */
  private settings(names: Names, site: Site, subject: Type): void {
    const { results, inference } = this.values;
    const given = names.of ? results.subjectAt(names.of, site) : undefined;
    const owner = names.of ? given && this.values.classIn(given)?.shape : site.declaration;
    const settings = names.of ? owner : site.settings;
    if (!owner?.symbol || !settings?.members || owner.scope.file !== inference.file) return;
    const isOwnSubject = this.values.classIn(subject)?.shape === owner;
    for (const { name, shape } of settingsIn(names)) {
      for (const { value, symbol } of settings.members.names.get(name) ?? []) {
        if (!value || !symbol) continue;
        // Whoever uses a form uses its fields. If a model depended on its own fields, each would reach all its users.
        const [from, first] = isOwnSubject ? [symbol] : [owner.symbol, inference.hierarchy.instanceOf(owner)];
        this.reader.read(value, shape, { from, at: symbol.at, subject, first, isCertain: true });
      }
    }
  }

  /** Reads the objects that are passed to a function of the workspace whose parameter has one of the library's types. */
  private shapedArguments(call: Call, reference: Reference): void {
    const { calls } = this.values.inference;
    const objects = call.args.flatMap((arg) =>
      arg.kind === 'declared' && arg.declaration.members ? arg.declaration : [],
    );
    if (!objects.length || calls.chosenFor(call).every(({ declaration }) => isBuiltin(declaration))) return;
    for (const object of objects) this.shapedObject(object, reference, 0);
  }

  private shapedObject(object: Declaration, reference: Reference, depth: number): void {
    const { values } = this;
    const { from, at } = reference;
    const expected = values.inference.contexts.expected(object.context);
    if (!expected) return;
    for (const option of optionsOf(expected)) {
      const value = option.kind === 'outside' ? values.valueOf(option) : undefined;
      const [shape, subject] = [value?.type.rules.shape, value?.subject];
      if (!shape || !subject) continue;
      return this.reader.read({ kind: 'declared', declaration: object }, shape, { from, at, subject, isCertain: true });
    }
    for (const [member] of depth < MAX_OPTION_DEPTH ? object.members!.names.values() : []) {
      const inner = member?.value?.kind === 'declared' ? member.value.declaration : undefined;
      if (inner?.members) this.shapedObject(inner, reference, depth + 1);
    }
  }
}

const settingsByRule = new WeakMap<Names, { name: string; shape: string }[]>();

function settingsIn(names: Names): readonly { name: string; shape: string }[] {
  return remember(settingsByRule, names, () =>
    Object.entries(names.reads).flatMap(([selectors, shape]) =>
      selectors.split(' ').map((selector) => ({ name: selector.slice(1), shape })),
    ),
  );
}

/** Goes by how calls are written, and not by their types, since a name too many only makes a finding less certain. */
export function namesSuppliedThrough({ inference, library }: LibraryValues): string[] {
  return inference.file.references.flatMap(({ role, expression: call }) => {
    if (role !== 'call' || call.kind !== 'call') return [];
    return (library.supplies.get(originalName(call.callee))?.split(' ') ?? []).flatMap((selector) => {
      if (selector === 'keywords')
        return (call.labels ?? []).flatMap((label) =>
          label === '**' ? ANY_NAME : label && label !== '*' ? label : [],
        );
      return argumentsAt(selector, call).flatMap((value) => {
        if (value.kind === 'declared') return keysWithin(value.declaration);
        if (value.kind === 'record') return value.entries.map(({ key }) => (isPlainString(key) ? key.text : ANY_NAME));
        return isPlainString(value) ? value.text : ANY_NAME;
      });
    });
  });
}

function keysWithin({ members }: Declaration): string[] {
  return [...(members?.names ?? [])].flatMap(([name, [first]]) => [
    name,
    ...(first?.value?.kind === 'declared' && first.value.declaration.flags & Flag.Structural
      ? keysWithin(first.value.declaration)
      : []),
  ]);
}
