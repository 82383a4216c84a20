// Variables and assignments.
//
// A variable belongs to its whole function, and a closure sees only those that it lists in `use`. Each assignment adds a
// declaration of the variable, so without narrowing (facts/narrowings.ts) it has any of the values that it is given.
// The variables of a file's top level are treated as the locals of a function, and have no symbols.
import { anyOf, builtin, declared, special, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type Member, type Name, type Scope } from '../../../facts/facts';
import { descendants } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import { Builtin, Operator, Provided } from '../names';
import type { Extractor } from './extractor';
import { PROPERTY, SUPERGLOBAL, variableIn } from './syntax';

/** The function whose body is being visited. */
export interface Frame {
  declaration: Declaration | undefined;
  scope: Scope;
  outer: Frame | undefined;
  /** Whether a variable is that of the function around it. */
  captures(name: string): boolean;
  returns: Expression[];
  yields: Expression[];
  /** The types that `@global` gives. */
  globals: Map<string, Expression>;
  /** The variables that `global` names. */
  boundGlobals: Set<string>;
  /** The code that `watchAssignments` was given, with the hidden name of each variable that it assigns. */
  watched: { start: number; end: number; hidden: Map<string, string> }[];
}

const OWN_VARIABLES = /^(?:anonymous_function|arrow_function|function_definition|declaration_list)$/;
/** A variable that is assigned more often than this has no one type worth working out. */
const MAX_DECLARATIONS = 32;

export class Variables {
  frame: Frame;
  /** The types that a `@var` comment gives to the variables which the statement after it assigns. */
  documented = new Map<string, Expression>();

  /** What `$this` is outside any class: what a template's `@var` says, or the test case of a Pest test. */
  looseThis: Expression;
  /** The scope of the variables at the file's top level. */
  readonly top: Scope;

  constructor(private readonly x: Extractor) {
    this.top = x.facts.localScope();
    this.frame = newFrame(undefined, this.top, undefined, () => false);
    this.looseThis = x.facts.file.isTest ? special(Operator.testCase) : UNKNOWN_VALUE;
  }

  inFunction(declaration: Declaration, node: SyntaxNode, visit: (frame: Frame) => void): void {
    const { facts } = this.x;
    const { narrowings } = facts;
    const { frame: outer, documented } = this;
    const listed = node.find('anonymous_function_use_clause')?.children ?? [];
    const names = new Set(listed.map(variableIn));
    const captures = (name: string): boolean => node.type === 'arrow_function' || names.has(name);
    const byReference = listed.flatMap((each) => (each.type === 'by_ref' && variableIn(each)) || []);
    // Either side may assign to these at any time.
    for (const name of byReference) {
      narrowings.replace(name);
      facts.reassignments.noteShared(facts.plainName(name));
    }
    const known = [...(narrowings.current ?? [])].filter(([key]) => captures(key.split('.', 1)[0]!));
    const frame = (this.frame = newFrame(declaration, facts.localScope(declaration), outer, captures));
    this.documented = new Map();
    const inBody = (): void => facts.within(frame.scope, undefined, () => visit(frame));
    narrowings.apart(new Map(known), () => facts.reassignments.inFunction(inBody));
    [this.frame, this.documented] = [outer, documented];
  }

  /** Until it is assigned, a parameter has only the value that it was passed. */
  enter(parameter: Declaration): void {
    this.x.facts.narrowings.replace(parameter.name, declared(parameter));
  }

  read(name: string): Expression {
    const { facts, namespaces } = this.x;
    if (name === 'this') return facts.narrowings.of(facts.plainName(name)) ?? this.self();
    if (SUPERGLOBAL.test(name)) return namespaces.named(name);
    // An included file, `extract` or a parameter by reference may have set it.
    if (!this.scopeOf(name).names.has(name)) this.declare(name, UNKNOWN_VALUE);
    return facts.name(name);
  }

  /** `$this` as a variable, so that a test such as `instanceof` can narrow it. */
  narrowableThis(): Name {
    if (!this.frame.scope.names.has('this')) this.declare('this', this.self(), this.frame.scope);
    return this.x.facts.name('this');
  }

  assign(name: string, given: Expression): Expression {
    const type = this.documented.get(name);
    const value = type ? typed(type) : given;
    this.declare(name, value);
    this.x.facts.narrowings.replace(name, value);
    if (this.frame.boundGlobals.has(name)) this.x.facts.file.provides.push(Provided.globalWriter(name));
    return value;
  }

  /** `global $a` or `static $a = 1`. Other code, or an earlier call, may have assigned anything. */
  share(name: string, first: Expression | undefined): void {
    const type = this.documented.get(name) ?? this.frame.globals.get(name);
    this.declare(name, type ? typed(type) : (first ?? UNKNOWN_VALUE));
    this.x.facts.narrowings.replace(name);
    this.x.facts.reassignments.noteShared(this.x.facts.plainName(name));
  }

  /**
   * For code that can be left or started again midway, as a `try` block or a loop can. Call it before the code is visited.
   * The result widens what is known of each variable by all that the code assigns to it. Those values are kept in a hidden
   * variable, since a loop reads them before they are visited.
   */
  watchAssignments(code: readonly SyntaxNode[]): () => void {
    const { facts } = this.x;
    const { scope, watched } = this.frame;
    const names = new Set(code.flatMap(variablesAssignedIn));
    const [start, end] = [code[0]?.start ?? 0, code.at(-1)?.end ?? 0];
    const hiddenName = (name: string): string => `${name} from ${watched.length}`;
    const hidden = new Map([...names].map((name) => [name, hiddenName(name)]));
    if (hidden.size) watched.push({ start, end, hidden });
    return () => {
      for (const [name, key] of hidden) {
        const known = facts.narrowings.of(facts.plainName(name));
        if (known)
          facts.narrowings.replace(name, anyOf([known, { kind: 'name', name: key, scope, narrowed: undefined }]));
      }
    };
  }

  /** What a file of Pest tests has assigned to this property of `$this`, as in `beforeEach`. */
  ofTestCase(property: Expression): Expression | undefined {
    const name = this.isOfTestCase(property) ? `this ${property.name}` : '';
    return this.top.names.has(name) ? { kind: 'name', name, scope: this.top, narrowed: undefined } : undefined;
  }

  private noteWatched(name: string, value: Expression, at: number): void {
    for (const { start, end, hidden } of this.frame.watched) {
      const key = start <= at && at < end ? hidden.get(name) : undefined;
      if (key) this.declare(key, value, this.frame.scope);
    }
  }

  private isOfTestCase(property: Expression): property is Member {
    return property.kind === 'member' && property.object === this.looseThis && this.x.facts.file.isTest;
  }

  /** Assigns a value to a variable, a property, an entry or a list of them. */
  bind(target: SyntaxNode | undefined, value: Expression): void {
    if (!target) return;
    const { facts, expressions, fields } = this.x;
    const name = variableIn(target);
    if (name !== undefined) this.noteWatched(name, this.assign(name, value), target.start);
    else if (target.type === 'list_literal') this.destructure(target, value);
    else if (target.type === 'subscript_expression') this.addEntry(target, value);
    else if (PROPERTY.test(target.type)) {
      const property = expressions.property(target, 'write');
      facts.store(property, value, target.start);
      facts.narrowings.assign(property, value);
      fields.noteWrite(target, value);
      if (this.isOfTestCase(property)) this.declare(`this ${property.name}`, value, this.top);
    } else expressions.of(target);
  }

  private destructure(list: SyntaxNode, whole: Expression): void {
    let position = 0;
    let key: Expression | undefined;
    const parts = list.parts.filter(({ isExtra }) => !isExtra);
    parts.forEach((part, index) => {
      if (part.type === ',') position++;
      if (!part.isNamed) return;
      if (parts[index + 1]?.type === '=>') key = this.x.expressions.of(part);
      else this.bind(part, key ? { kind: 'index', object: whole, key } : { kind: 'item', of: whole, position });
    });
  }

  /** After `$lines[] = $line`, the array holds that value too. */
  private addEntry(target: SyntaxNode, value: Expression): void {
    const { facts, expressions } = this.x;
    facts.store(expressions.of(target), value, target.start);
    this.addTo(target, value);
  }

  /** Lets a variable or property hold a value beside those that it has. `target` may be an entry of it, at any depth. */
  addTo(target: SyntaxNode, value: Expression): void {
    const { facts, fields } = this.x;
    let [holder, array] = [target, value];
    while (holder.type === 'subscript_expression' && holder.children[0])
      [holder, array] = [holder.children[0], builtin(Builtin.array, array)];
    const name = variableIn(holder);
    if (name === undefined) return fields.noteWrite(holder, array);
    if (name === 'this' || SUPERGLOBAL.test(name)) return;
    const before = facts.narrowings.of(facts.plainName(name));
    this.declare(name, array);
    this.noteWatched(name, array, holder.start);
    facts.narrowings.replace(name, before && anyOf([before, array]));
  }

  private self(): Expression {
    const owner = this.x.enclosing?.declaration;
    return owner ? { kind: 'self', owner, isStatic: false } : this.looseThis;
  }

  private declare(name: string, value: Expression, scope = this.scopeOf(name)): void {
    const count = scope.names.get(name)?.length ?? 0;
    if (count > MAX_DECLARATIONS) return;
    const variable = this.x.facts.declare('variable', name, Flag.Value | Flag.Method | Flag.Constant, scope);
    variable.value = count < MAX_DECLARATIONS ? value : UNKNOWN_VALUE;
  }

  scopeOf(name: string): Scope {
    let { frame } = this;
    while (!frame.scope.names.has(name) && frame.outer && frame.captures(name)) frame = frame.outer;
    return frame.scope;
  }
}

function variablesAssignedIn(code: SyntaxNode): string[] {
  const isVariable = ({ type }: SyntaxNode): boolean => type === 'variable_name' || OWN_VARIABLES.test(type);
  return descendants(code, isVariable).flatMap((node) => (isTarget(node) && variableIn(node)) || []);
}

/** Whether a value is bound to the node, or to an entry of it. */
function isTarget(node: SyntaxNode): boolean {
  const { type, children } = node.parent!;
  if (type.endsWith('assignment_expression')) return node.field === 'left';
  if (type === 'foreach_statement') return node === children[1];
  const isPart = type === 'subscript_expression' ? node === children[0] : /^(?:list_literal|pair|by_ref)$/.test(type);
  return isPart && isTarget(node.parent!);
}

function newFrame(
  declaration: Declaration | undefined,
  scope: Scope,
  outer: Frame | undefined,
  captures: Frame['captures'],
): Frame {
  return {
    declaration,
    scope,
    outer,
    captures,
    returns: [],
    yields: [],
    globals: new Map(),
    boundGlobals: new Set(),
    watched: [],
  };
}
