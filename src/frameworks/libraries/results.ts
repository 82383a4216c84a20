// Evaluates what a rule says that a call gives. A result is a *source*, inside any number of wrappers:
//
//   subject        the class that the receiver is about    list<…>, Promise<…>  a generic class of the prelude
//   receiver       the receiver itself                     class<…>             the class, and not an instance
//   arg0, model=   the class that an argument stands for   pair<…>              a tuple with this as its first item
//   type0          a type argument                         rows<…>              one of the library's own types
//   self, .model   the class at hand, or its variable      rows<>               the same, with no subject
//   only           the call's one positional argument
//   element        what iterating the receiver gives
//   selected       what the call's callback returns, or each element of that: `Line` for `order => order.Lines`
//   selectedBefore the same for the call that the receiver is
//   $name          what the library's hook says
//
// An argument stands for a class if it is that class, an instance, a function that returns the class, a string that
// names it, or a value of the library with that subject. `a|b` is the first source that gives a class.
import { Flag, type Call, type Declaration, type Expression, type Scope } from '../../facts/facts';
import { mapOptions, optionsOf, OUTSIDE_TYPE, union, UNKNOWN, type Type } from '../../linker/inference/types';
import { Entry } from '../../linker/tracking/outline';
import { argumentsAt, wholeTexts } from '../selectors';
import { described } from './compiled';
import { scopeOf } from './hook';
import type { Effects } from './schema';
import type { LibraryValues, Value } from './values';

/** The code that triggered a rule. */
export interface Site {
  call?: Call;
  /** The name of a written type, and its arguments. */
  written?: Expression;
  typeArgs?: readonly Expression[];
  receiver?: Type;
  /** The receiver as a value of the library. */
  value?: Value;
  /** The class that bears the annotation, or that has the base. */
  declaration?: Declaration;
  /** The class whose variables `.name` reads. */
  settings?: Declaration;
  /** The callee could not be traced, and fits only by its name. */
  isGuess?: boolean;
}

const WRAPPER = /^([\w`]+)<(.*)>$/;

export class Results {
  constructor(private readonly values: LibraryValues) {}

  ofEffects({ gives, mixes }: Effects, site: Site): Type | undefined {
    const result = gives === undefined ? undefined : this.of(gives, site);
    if (!mixes || result?.kind !== 'outside' || !result.described) return result;
    const added = mixes.flatMap((source) => this.mixedFrom(source, site));
    return { ...result, described: { ...result.described, mixes: [...result.described.mixes, ...added] } };
  }

  of(result: string, site: Site): Type | undefined {
    if (result === 'receiver') return site.receiver?.kind === 'super' ? this.selfOf(site.receiver) : site.receiver;
    const [, wrapper, inner] = WRAPPER.exec(result) ?? [];
    if (wrapper === undefined || inner === undefined) return this.subjectAt(result, site);
    const own = this.values.library.types.get(wrapper);
    if (own && !inner) return described(own, undefined);
    if (own) {
      const value = inner === 'receiver' ? site.value : undefined;
      const source = value ? undefined : this.source(inner, site);
      const given = value ?? (source && this.values.valueOf(source));
      return given ? described(own, given.subject, given.mixes) : source && described(own, source);
    }
    const content = this.of(inner, site);
    if (!content) return undefined;
    if (wrapper === 'class') return mapOptions(content, (instance) => ({ kind: 'class', instance }));
    if (wrapper === 'pair') return { kind: 'tuple', items: [content, OUTSIDE_TYPE] };
    return this.values.inference.hierarchy.builtin(wrapper, [content]);
  }

  /** An instance of the class that a source stands for. */
  subjectAt(sources: string, site: Site): Type | undefined {
    const type = this.source(sources, site);
    // A type argument and a hook's answer are meant as they are.
    return type && (/^(type|element|\$)/.test(sources) ? type : this.subjectIn(type));
  }

  /** The class that a value is or is about. A value of the library is never its own subject. */
  subjectIn(type: Type): Type | undefined {
    const subjects = optionsOf(type).map((option) => {
      const value = this.values.valueOf(option);
      return value ? this.values.subjectOf(value) : option;
    });
    return subjects.some(Boolean) ? union(subjects.map((each) => each ?? UNKNOWN)) : undefined;
  }

  /** The class that an expression stands for, as an instance, or the value of the library that it is. */
  classAt(expression: Expression, scope: Scope | undefined, isGuess = false): Type | undefined {
    const { inference, literals } = this.values;
    const type = inference.values.of(expression);
    const classes = optionsOf(type).map((option) => this.classOf(option, isGuess));
    if (classes.some(Boolean)) return union(classes.map((each) => each ?? UNKNOWN));
    if (!scope || isGuess) return undefined;
    inference.project.read(scope.file, Entry.contents);
    // A string in a field's value is written in that field's class.
    const around = (expression.kind === 'string' && expression.from.parent?.declarations[0]?.members) || scope;
    const named = wholeTexts(literals.textsOf(expression)).flatMap((text) => this.classNamed(text, around) ?? []);
    return named.length ? union(named) : undefined;
  }

  /** The values that a selector finds among a call's arguments, or among a class's variables. */
  select(selector: string, { call, settings }: Site): readonly Expression[] {
    if (!selector.startsWith('.')) return call ? argumentsAt(selector, call) : [];
    return this.variables(selector.slice(1), settings).flatMap(({ initializer, value }) => initializer ?? value ?? []);
  }

  /** The declarations of a class's variable, which may be inherited. */
  private variables(name: string, owner: Declaration | undefined): readonly Declaration[] {
    const { members, hierarchy } = this.values.inference;
    const found = owner && members.lookUp({ kind: 'class', instance: hierarchy.instanceOf(owner) }, name, Flag.Value);
    return (found?.matches[0]?.declarations ?? []).filter(({ flags }) => !(flags & Flag.Assigned));
  }

  private source(sources: string, site: Site): Type | undefined {
    for (const source of sources.split('|')) {
      const type = this.oneSource(source, site);
      if (type) return type;
    }
    return undefined;
  }

  private oneSource(source: string, site: Site): Type | undefined {
    const { inference, hook } = this.values;
    const { call, value, receiver, declaration, settings } = site;
    if (source === 'subject') return value && this.values.subjectOf(value);
    if (source === 'receiver') return receiver && this.classOf(receiver, false);
    if (source === 'self') return declaration && inference.hierarchy.instanceOf(declaration);
    if (source === 'element') return receiver && this.ifOurs(inference.values.elementOf(receiver));
    if (source === 'selected') return this.selectedBy(call);
    if (source === 'selectedBefore')
      return this.selectedBy(call?.callee.kind === 'member' ? call.callee.object : undefined);
    if (source.startsWith('$')) return hook.source?.(source.slice(1), site);
    if (/^type\d$/.test(source)) {
      const written = (site.typeArgs ?? call?.typeArgs)?.[Number(source[4])];
      return written && this.ifOurs(inference.written.of(written));
    }
    const [selected, second] = this.select(source === 'only' ? 'arg0...' : source, site);
    if (second && source === 'only') return undefined;
    const scope = source.startsWith('.') ? settings?.scope : call && scopeOf(call);
    return selected && this.classAt(selected, scope, site.isGuess);
  }

  private ifOurs(type: Type): Type | undefined {
    return type.kind !== 'unknown' && this.values.inference.generics.mayHoldOurs(type) ? type : undefined;
  }

  /** A call without a callback may name the class as its type argument. */
  private selectedBy(call: Expression | undefined): Type | undefined {
    if (call?.kind !== 'call') return undefined;
    const { calls, values } = this.values.inference;
    const callback = call.args.find((arg) => arg.kind === 'declared' && arg.declaration.kind === 'function');
    if (call.typeArgs || callback?.kind !== 'declared') return this.oneSource('type0', { call });
    const result = calls.resultOf(callback.declaration);
    return this.values.classIn(result) ? result : this.ifOurs(values.elementOf(result));
  }

  private mixedFrom(source: string, site: Site): readonly Type[] {
    const type = this.source(source, site);
    const value = type?.kind === 'outside' ? this.values.valueOf(type) : undefined;
    return value ? value.mixes : type ? [type] : [];
  }

  private classOf(type: Type, isGuess: boolean): Type | undefined {
    const { values } = this;
    const { calls } = values.inference;
    if (type.kind === 'outside') return values.valueOf(type) && type;
    if (type.kind === 'module') return isGuess ? undefined : type;
    const made = calls.classIn(type.kind === 'function' && !isGuess ? calls.resultWithoutArguments(type) : type);
    if (made) return values.classIn(made) && (isGuess ? union([made, UNKNOWN]) : made);
    return isGuess ? undefined : values.classIn(type) && (type.kind === 'super' ? this.selfOf(type) : type);
  }

  private classNamed(text: string, scope: Scope): Type | undefined {
    const { hook, inference } = this.values;
    if (hook.classNamed) return hook.classNamed(text, scope);
    const named = inference.names.inScope(scope.file.scope, text, Flag.Value);
    const made = named.matches.length ? inference.calls.classIn(inference.values.ofResolution(named)) : undefined;
    return made && this.values.classIn(made);
  }

  private selfOf({ instance, isStatic }: Type & { kind: 'super' }): Type {
    const self: Type = { kind: 'self', instance };
    return isStatic ? { kind: 'class', instance: self } : self;
  }
}
