// The attributes that a controller puts into the model of its views, with their types.
//
// The model of a view is filled by the function that names the view, by the handlers that call that function, by what those
// call in the same file, and by the `@ModelAttribute` methods of the class. The order of statements is not followed.
import { append, remember } from '../../../common/collections';
import { lastNameOf } from '../../../facts/expressions';
import {
  Flag,
  type Call,
  type Declaration,
  type Expression,
  type FileFacts,
  type SymbolFacts,
} from '../../../facts/facts';
import { membersOf } from '../../../frameworks/classes';
import { HOLE } from '../../../frameworks/keys';
import { nodeOf } from '../../../linker/edges/edge-list';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { UNKNOWN, type Type } from '../../../linker/inference/types';
import { Literals } from '../../../linker/literals';
import { Entry } from '../../../linker/tracking/outline';
import type { Project } from '../../../linker/tracking/project';
import { annotationOf, argumentsOf, decapitalized, methodsOf } from '../../jvm/annotations';
import { contentOf } from '../../jvm/resolve/evaluator';
import { BeanMembers } from '../../jvm/resolve/members';
import { readRenderer } from '../../renderers';
import { HANDLER_ANNOTATION, templateOfView } from '../names';
import { viewsIn } from './views';

/** The name `HOLE` stands for attributes that are not known. */
export type Attributes = [name: string, type: Type][];

interface Render {
  templates: string[];
  attributes: Attributes;
}

const ADDS_ONE = /^(?:add(?:Attribute|Object)|set(?:Variable|Attribute)|modelAttribute)$/;
const ADDS_MANY = /^(?:addAll(?:Attributes|Objects)|mergeAttributes|setVariables|putAll|model|(?:Web)?Context)$/;
const MODEL_TYPE = /^(?:Model|(?:Extended)?ModelMap|ModelAndView|(?:Mutable)?Map|(?:Web)?Context)$/;
const MODEL_ATTRIBUTE = /^ModelAttribute$/;
const NOT_KNOWN: Attributes = [[HOLE, UNKNOWN]];

export function rendersIn(program: FileFacts, project: Project): Render[] {
  return readRenderer(program, 'views with their models', project, (inference) => {
    const models = new Models(inference);
    return viewsIn(inference).map(({ site, names }) => ({
      templates: names.map(templateOfView),
      attributes: models.around(site.from),
    }));
  });
}

/** What the `@ControllerAdvice` classes of a file add to every model. */
export function adviceIn(program: FileFacts, project: Project): Attributes {
  return readRenderer(program, 'attributes of every model', project, (inference) => {
    const models = new Models(inference);
    return program.classes.flatMap((shape) => models.ofClass(shape));
  });
}

class Models {
  private readonly literals: Literals;
  private readonly calls = new Map<SymbolFacts, Call[]>();
  private readonly callers = new Map<SymbolFacts, SymbolFacts[]>();
  private readonly callees = new Map<SymbolFacts, SymbolFacts[]>();
  private readonly added = new Map<SymbolFacts, Attributes>();

  constructor(private readonly inference: Inference) {
    const { file, calls } = inference;
    this.literals = new Literals(inference);
    const names = new Set(file.classes.flatMap(methodsOf).map(({ name }) => name));
    for (const { role, expression: call, from } of file.references) {
      if (role !== 'call' || call.kind !== 'call') continue;
      append(this.calls, from, call);
      for (const { declaration } of names.has(lastNameOf(call.callee)) ? calls.chosenFor(call) : []) {
        if (!declaration.symbol || declaration.scope.file !== file) continue;
        append(this.callers, declaration.symbol, from);
        append(this.callees, from, declaration.symbol);
      }
    }
  }

  around(renderer: SymbolFacts): Attributes {
    const entries = closure([renderer], this.callers);
    const handlers = entries
      .flatMap(({ declarations }) => declarations)
      .filter((each) => annotationOf(each, HANDLER_ANNOTATION));
    const owner = renderer.declarations[0]?.scope.owner;
    return [
      ...closure(entries, this.callees).flatMap((symbol) => this.addedBy(symbol)),
      ...handlers.flatMap(({ signature }) => signature!.parameters.flatMap((parameter) => this.ofParameter(parameter))),
      ...(owner && handlers.length ? this.ofClass(owner) : []),
      // Without a handler here, the callers in other files may have added anything.
      ...(handlers.length ? [] : NOT_KNOWN),
    ];
  }

  ofClass(shape: Declaration): Attributes {
    const { inference } = this;
    return membersOf(shape, inference).flatMap((method) => {
      inference.project.read(method.scope.file, Entry.contents);
      const isProvider = method.kind === 'function' && !annotationOf(method, HANDLER_ANNOTATION);
      if (!isProvider || !annotationOf(method, MODEL_ATTRIBUTE)) return [];
      const isOwn = method.scope.file === inference.file;
      const takesModel = method.signature!.parameters.some(({ type }) => MODEL_TYPE.test(lastNameOf(type)));
      const added = isOwn
        ? closure([method.symbol!], this.callees).flatMap((each) => this.addedBy(each))
        : takesModel
          ? NOT_KNOWN
          : [];
      const result = inference.calls.resultOf(method);
      return result.kind === 'nothing' ? added : [...added, ...this.annotated(method, result)];
    });
  }

  /** Spring takes a parameter of a class of the application for an attribute, unless an annotation says where it comes from. */
  private ofParameter(parameter: Declaration): Attributes {
    const type = parameter.type ? this.inference.written.of(parameter.type) : UNKNOWN;
    const isPlain = (parameter.annotations ?? []).every(({ call }) => /^Valid(?:ated)?$/.test(lastNameOf(call.callee)));
    const isOurs = type.kind === 'instance' && nodeOf(type.shape)?.kind === 'class';
    return annotationOf(parameter, MODEL_ATTRIBUTE) || (isPlain && isOurs) ? this.annotated(parameter, type) : [];
  }

  private annotated(declaration: Declaration, type: Type): Attributes {
    const [name] = argumentsOf(annotationOf(declaration, MODEL_ATTRIBUTE), 'value', 'name');
    return name ? this.named(name, type) : this.namedByType(type);
  }

  private named(name: Expression, type: Type): Attributes {
    return this.literals
      .textsOf(name)
      .flatMap((text): Attributes => (text.includes(undefined) ? NOT_KNOWN : [[text.join(''), type]]));
  }

  /** An `Order` is `order`, and a collection of them is `orderList`. */
  private namedByType(type: Type): Attributes {
    const members = new BeanMembers(this.inference);
    const isList = members.asBuiltin(type, 'Collection') ?? members.asBuiltin(type, '_Array');
    const named = isList ? contentOf(type, (each) => this.inference.values.elementOf(each)) : type;
    return named.kind === 'instance' ? [[decapitalized(named.shape.name) + (isList ? 'List' : ''), type]] : NOT_KNOWN;
  }

  private addedBy(symbol: SymbolFacts): Attributes {
    return remember(this.added, symbol, () => {
      const calls = this.calls.get(symbol) ?? [];
      return calls.flatMap((call) => this.ofCall(call, calls));
    });
  }

  private ofCall(call: Call, siblings: readonly Call[]): Attributes {
    const { values, calls, file } = this.inference;
    const { callee, args } = call;
    const name = lastNameOf(callee);
    const [first, second, third] = args;
    if (!first) return [];
    if (name === 'ModelAndView') return third ? this.named(second!, values.of(third)) : second ? NOT_KNOWN : [];
    const receiver = callee.kind === 'member' ? callee.object : undefined;
    // `set` is the operator in `model["name"] = value`.
    if (name === 'put' || name === 'set')
      return second && this.isModel(receiver, siblings) ? this.named(first, values.of(second)) : [];
    if (ADDS_MANY.test(name)) return name !== 'putAll' || this.isModel(receiver, siblings) ? NOT_KNOWN : [];
    const isAddition = ADDS_ONE.test(name);
    if (!isAddition && !args.some((value) => this.isModel(value, []))) return [];
    const ours = declarationsOf(calls.resolveCallee(call).matches).filter(nodeOf);
    if (ours.length || !isAddition) return ours.some(({ scope }) => scope.file !== file) ? NOT_KNOWN : [];
    // The attributes of a session are `session.name` in a template.
    if (/session/i.test(lastNameOf(receiver?.kind === 'call' ? receiver.callee : receiver))) return [];
    return second ? this.named(first, values.of(second)) : this.namedByType(values.of(first));
  }

  /** A map is the model if it is a parameter, or if one of these calls makes a model of it. */
  private isModel(value: Expression | undefined, siblings: readonly Call[]): boolean {
    if (value?.kind === 'call') return /^(?:getModel(?:Map)?|asMap)$/.test(lastNameOf(value.callee));
    if (value?.kind !== 'name') return false;
    const [variable] = declarationsOf(this.inference.names.resolve(value, Flag.Value).matches);
    const type = lastNameOf(variable?.type);
    if (MODEL_TYPE.test(type) && (!/^(?:Mutable)?Map$/.test(type) || variable!.kind === 'parameter')) return true;
    return siblings.some(
      ({ callee, args }) =>
        (lastNameOf(callee) === 'ModelAndView' || ADDS_MANY.test(lastNameOf(callee))) &&
        args.some((each) => each.kind === 'name' && each.name === value.name),
    );
  }
}

function closure(start: readonly SymbolFacts[], steps: ReadonlyMap<SymbolFacts, SymbolFacts[]>): SymbolFacts[] {
  const all = new Set(start);
  for (const symbol of all) for (const next of steps.get(symbol) ?? []) all.add(next);
  return [...all];
}
