// What Eloquent finds by a name that no class declares.
//
//   $post->comments     the relation `comments()`, which gives models of the class that it names
//   $post->full_title   the accessor `getFullTitleAttribute()` or `fullTitle()`, and the mutator where it is written
//   Post::published()   the scope `scopePublished()`, or a method of the model's own class of builder
//
// A member gets only its type here. The edge is a named use, since the method's parameters are not those of the access.
import { Flag, type Declaration, type Expression, type Member, type Reference } from '../../../facts/facts';
import { found, foundType, matchOf, UNRESOLVED, type Resolution } from '../../../linker/inference/resolution';
import { optionsOf, UNKNOWN, type InstanceType, type Type } from '../../../linker/inference/types';
import type { NamedUse } from '../../../linker/libraries';
import { wholeTexts } from '../../selectors';
import { fileOf } from '../../sites';
import type { Hook, HookAnswers } from '../hook';
import { TO_MANY, TO_ONE } from '../models/eloquent';
import type { Site } from '../results';
import type { LibraryValues, Value } from '../values';
import { accessesIn, attributeOf, callsIn, classNamed, methodNamed, runOf } from './php';

const RELATES_MANY = new Set(TO_MANY.split(' '));
const RELATES = new Set([...RELATES_MANY, ...TO_ONE.split(' '), 'morphTo']);

const studly = (name: string): string => name.replace(/(?:^|_)(\w)/g, (_, first: string) => first.toUpperCase());

export const eloquentHook: Hook = { with: (values) => new Eloquent(values) };

class Eloquent implements HookAnswers {
  constructor(private readonly values: LibraryValues) {}

  member(value: Value, name: string, space: number): Resolution | undefined {
    const { values } = this;
    const kind = value.type.name;
    const model = this.modelOf(value);
    if (!model || value.type.methods.has(name) || kind === 'rows') return undefined;
    if (kind.startsWith('factor'))
      return this.inClass(classNamed(`Database.Factories.${model.name}Factory`, values.inference), name, space);
    if (space & Flag.Method) {
      if (this.scopeOf(model, name)) return foundType(values.make('scope', value.subject, value.mixes));
      return this.inClass(this.builderOf(model), name, space);
    }
    const [method] = kind === 'model' ? this.methodsFor(model, name, 'get') : [];
    return method && foundType(this.typeOfProperty(method));
  }

  /** A query names relations, as in `with('comments.author')`. */
  field(holder: InstanceType, name: string): Resolution | undefined {
    const method = methodNamed(holder.shape, name, this.values.inference);
    return method && found(matchOf([method], holder.args, holder, this.typeOfProperty(method)));
  }

  source(name: string, { call, value, written }: Site): Type | undefined {
    if (name === 'unknown') return UNKNOWN;
    if (name === 'related') return written && this.relatedAt(written);
    // `Post::factory(3)->create()` makes several.
    let start: Expression | undefined = call;
    while (start?.kind === 'call' && start.callee.kind === 'member' && start.callee.name !== 'factory')
      start = start.callee.object;
    const hasCount = start?.kind === 'call' && start.args[0]?.kind === 'builtin';
    return hasCount ? this.values.make('rows', value?.subject) : value?.subject;
  }

  runs(value: Value, method: string): Declaration[] {
    const { inference } = this.values;
    const model = value.type.name.startsWith('factor') && /^(?:create|make)/.test(method) && this.modelOf(value);
    const factory = model && classNamed(`Database.Factories.${model.name}Factory`, inference);
    return factory ? ['definition', 'configure'].flatMap((name) => methodNamed(factory, name, inference) ?? []) : [];
  }

  uses(): NamedUse[] {
    return accessesIn(this.values.inference).flatMap(([access, reference]) => this.useAt(access, reference) ?? []);
  }

  private useAt({ object, name }: Member, reference: Reference): NamedUse | undefined {
    const { values } = this;
    const { role, from } = reference;
    const options = optionsOf(values.inference.values.of(object));
    const described = options.flatMap((option) => values.valueOf(option) ?? []);
    const methods = described.flatMap((value): Declaration[] => {
      const kind = value.type.name;
      // A builder of which only the written type is known is taken to be that of the model around it.
      const model = this.modelOf(value) ?? (kind === 'query' ? from.parent?.declarations[0] : undefined);
      if (!model?.members || (kind !== 'model' && kind !== 'query')) return [];
      if (role === 'call') return this.scopesIn(name, reference).flatMap((scope) => this.scopeOf(model, scope) ?? []);
      return kind === 'model' ? this.methodsFor(model, name, role === 'write' ? 'set' : 'get') : [];
    });
    const isSure = options.length === 1 && !!described[0] && !!this.modelOf(described[0]);
    return methods.length ? runOf(methods, reference, isSure) : undefined;
  }

  /** A call names one scope itself, or several as `scopes(['free', 'near' => $shop])` does. */
  private scopesIn(name: string, { expression }: Reference): string[] {
    const [given] = name === 'scopes' && expression.kind === 'call' ? expression.args : [];
    if (!given) return [name];
    const { literals } = this.values;
    const entries = literals.entriesOf(given).flatMap(({ key, value }) => [key, value]);
    return [given, ...literals.itemsOf(given), ...entries]
      .flatMap((each) => wholeTexts(literals.textsOf(each)))
      .filter(Boolean);
  }

  private modelOf(value: Value): Declaration | undefined {
    const subject = this.values.subjectOf(value);
    return subject && this.values.classIn(subject)?.shape;
  }

  private scopeOf(model: Declaration, name: string): Declaration | undefined {
    const { inference } = this.values;
    const own = methodNamed(model, name, inference);
    if (own) return attributeOf(own, 'Scope', inference) && own;
    return methodNamed(model, `scope${name[0]!.toUpperCase()}${name.slice(1)}`, inference);
  }

  /** The accessor or mutator of a property, or else its relation. A property that the class declares has neither. */
  private methodsFor(model: Declaration, name: string, verb: 'get' | 'set'): Declaration[] {
    const { inference } = this.values;
    const upper = studly(name);
    const classic = methodNamed(model, `${verb}${upper}Attribute`, inference);
    if (classic) return [classic];
    const attribute = methodNamed(model, upper[0]!.toLowerCase() + upper.slice(1), inference);
    if (attribute?.type?.kind === 'name' && attribute.type.name === 'Attribute') return [attribute];
    const relation = verb === 'get' ? methodNamed(model, name, inference) : undefined;
    return relation && !inference.names.declared(relation.scope, name, Flag.Value).length ? [relation] : [];
  }

  private typeOfProperty(method: Declaration): Type {
    const { values } = this;
    if (/^get\w+Attribute$/.test(method.name)) return values.inference.calls.resultOf(method);
    const related = this.relationIn(method);
    return related?.isMany ? values.make('rows', related.model) : (related?.model ?? UNKNOWN);
  }

  private relationIn(method: Declaration): { model: Type; isMany: boolean } | undefined {
    for (const call of callsIn(method, this.values.inference)) {
      const name = call.callee.kind === 'member' ? call.callee.name : '';
      if (!RELATES.has(name)) continue;
      return { model: this.values.results.subjectAt('arg0', { call }) ?? UNKNOWN, isMany: RELATES_MANY.has(name) };
    }
    return undefined;
  }

  /** The model of the relation that a method returns, where `type` is its written result and has no type argument. */
  private relatedAt(type: Expression): Type | undefined {
    const isIt = (result: Expression | undefined): boolean =>
      result === type || (result?.kind === 'special' && result.operands.includes(type));
    const method = fileOf(type)
      ?.symbols.flatMap(({ declarations }) => declarations)
      .find((each) => each.kind === 'function' && isIt(each.type));
    return method && this.relationIn(method)?.model;
  }

  private builderOf(model: Declaration): Declaration | undefined {
    const { inference, results } = this.values;
    const maker = methodNamed(model, 'newEloquentBuilder', inference);
    const call = attributeOf(model, 'UseEloquentBuilder', inference);
    const named = call?.args[0] && results.classAt(call.args[0], undefined);
    const type = maker ? inference.calls.resultOf(maker) : named;
    return type && this.values.classIn(type)?.shape;
  }

  private inClass(shape: Declaration | undefined, name: string, space: number): Resolution | undefined {
    const { inference } = this.values;
    if (!shape || !methodNamed(shape, name, inference)) return undefined;
    return inference.nested(UNRESOLVED, () =>
      inference.members.lookUp(inference.hierarchy.instanceOf(shape), name, space),
    );
  }
}
