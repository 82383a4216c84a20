// Puts a Mongoose model together from its schema: the written type of its documents, the fields of the definition, the
// functions in `methods` and `statics`, and the hooks that `pre` and `post` add.
import { Flag, type Call, type Declaration, type Expression } from '../../../facts/facts';
import { declarationsOf } from '../../../linker/inference/names';
import { found, matchOf } from '../../../linker/inference/resolution';
import { NO_ARGUMENTS, OUTSIDE_TYPE, type Type } from '../../../linker/inference/types';
import { Entry } from '../../../linker/tracking/outline';
import { wholeTexts } from '../../selectors';
import { originalName } from '../compiled';
import type { Hook } from '../hook';
import type { LibraryValues, Value } from '../values';

/** The hooks that a method runs, where they have other names than its own. */
const HOOKS_OF: Readonly<Record<string, readonly string[]>> = {
  create: ['validate', 'save'],
  save: ['validate', 'save'],
  findById: ['findOne'],
  findByIdAndUpdate: ['findOneAndUpdate'],
  findByIdAndDelete: ['findOneAndDelete'],
};
/** In any other hook, `this` is a query. */
const DOCUMENT_HOOK = /^(save|validate|init)$/;

export const mongooseHook: Hook = {
  with(values) {
    const schemas = new Schemas(values);
    return {
      source(name, site) {
        const schema = schemas.named(site.call?.args[1]);
        const written = values.results.subjectAt('type0', site);
        if (!schema && !written) return undefined;
        return name === 'model' ? schemas.model(schema, written) : schemas.document(schema, written);
      },
      member(value, name) {
        // A key of a definition is no symbol, so the schema's variable stands for it.
        const schema = value.type.name === 'document' ? schemas.of(value) : undefined;
        const isField = schema && schemas.hasField(schema, name);
        return isField ? found(matchOf([schema], NO_ARGUMENTS, undefined, OUTSIDE_TYPE)) : undefined;
      },
      receiverOf: (callback) => schemas.receiverOf(callback),
      runs: (value, method) => schemas.hooksOf(schemas.of(value), HOOKS_OF[method] ?? [method]),
    };
  },
};

/** A schema is known by the variable that holds it. */
class Schemas {
  constructor(private readonly values: LibraryValues) {}

  named(expression: Expression | undefined): Declaration | undefined {
    if (expression?.kind !== 'name' && expression?.kind !== 'member') return undefined;
    const { names } = this.values.inference;
    return declarationsOf(names.resolve(expression, Flag.Value).matches).find((each) => this.callOf(each));
  }

  /** The schema travels among a document's mixed classes, as a type that has no members. */
  of({ subject, mixes }: Value): Declaration | undefined {
    const document = subject?.kind === 'outside' ? this.values.valueOf(subject) : undefined;
    const marker = (document?.mixes ?? mixes).find((each) => each.kind === 'variable');
    return marker?.declaration;
  }

  model(schema: Declaration | undefined, written: Type | undefined): Type {
    return this.values.make('model', this.document(schema, written), schema && this.functions(schema, 'statics'));
  }

  document(schema: Declaration | undefined, given: Type | undefined): Type {
    const { values } = this;
    const call = schema && this.callOf(schema);
    // NestJS makes the schema of a class, as in `SchemaFactory.createForClass(Cat)`.
    const written = given ?? (call && values.results.subjectAt(isSchemaCall(call) ? 'type0' : 'arg0', { call }));
    const own = written?.kind === 'outside' ? values.valueOf(written) : undefined;
    const mixes: Type[] = schema
      ? [...this.functions(schema, 'methods'), { kind: 'variable', declaration: schema }]
      : [];
    const types = own?.mixes ?? (written?.kind === 'intersection' ? written.options : written ? [written] : []);
    return values.make('document', own ? own.subject : types.find((each) => values.classIn(each)), [
      ...mixes,
      ...types,
    ]);
  }

  hasField(schema: Declaration, name: string): boolean {
    const [definition] = this.callOf(schema)!.args;
    return !!definition && this.values.literals.entryOf(definition, name).some(({ kind }) => kind !== 'unknown');
  }

  receiverOf({ name, scope, context }: Declaration): Type | undefined {
    const [, variable, group] = /^(.+)\.(methods|statics)$/.exec(name) ?? [];
    if (variable) {
      const schema = this.values.inference.names.declared(scope, variable).find((each) => this.callOf(each));
      return schema && (group === 'statics' ? this.model(schema, undefined) : this.document(schema, undefined));
    }
    const hook = context?.kind === 'argument' ? this.hookAddedBy(context.call) : undefined;
    return hook?.names.every((each) => DOCUMENT_HOOK.test(each)) ? this.document(hook.schema, undefined) : undefined;
  }

  /** A hook without a name belongs to the code that adds it. */
  hooksOf(schema: Declaration | undefined, wanted: readonly string[]): Declaration[] {
    const { project, names } = this.values.inference;
    const references = (schema && project.wholeFacts(schema.scope.file.path)?.references) ?? [];
    return references.flatMap(({ role, expression: call, from }) => {
      if (role !== 'call' || call.kind !== 'call') return [];
      const hook = this.hookAddedBy(call);
      if (!hook || hook.schema !== schema || !hook.names.some((name) => wanted.includes(name))) return [];
      const functions = declarationsOf(names.resolve(call.args.at(-1)!, Flag.Value).matches);
      return functions.map((each) => (each.symbol ? each : { ...each, symbol: from }));
    });
  }

  private hookAddedBy({ callee, args: [events] }: Call): { schema: Declaration; names: string[] } | undefined {
    if (callee.kind !== 'member' || (callee.name !== 'pre' && callee.name !== 'post') || !events) return undefined;
    const { literals, inference } = this.values;
    const schema = this.named(callee.object);
    if (!schema) return undefined;
    inference.project.read(schema.scope.file, Entry.contents);
    const items = events.kind === 'list' || events.kind === 'tuple' ? events.items : [events];
    const names = wholeTexts(items.flatMap((item) => literals.textsOf(item)));
    return names.length ? { schema, names } : undefined;
  }

  /** The objects that hold a schema's `methods` or `statics`: what is assigned to that member, and the option. */
  private functions(schema: Declaration, group: 'methods' | 'statics'): Type[] {
    const { names, hierarchy, values } = this.values.inference;
    const assigned = names.declared(schema.scope, `${schema.name}.${group}`).map((each) => hierarchy.instanceOf(each));
    const options = this.callOf(schema)!.args[1];
    const given = options ? this.values.literals.entryOf(options, group) : [];
    return [...assigned, ...given.map((each) => values.of(each))];
  }

  private callOf({ kind, value }: Declaration): Call | undefined {
    if (kind !== 'variable' || value?.kind !== 'call') return undefined;
    if (!isSchemaCall(value) && originalName(value.callee) !== 'createForClass') return undefined;
    return this.values.paths.ofCallee(value).some((path) => /^(@nestjs\/)?mongoose\./.test(path)) ? value : undefined;
  }
}

const isSchemaCall = ({ callee }: Call): boolean => originalName(callee) === 'Schema';
