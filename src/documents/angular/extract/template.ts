// Walks an Angular template: its elements with their bindings, and the blocks that declare variables.
import type {
  TmplAstBoundAttribute,
  TmplAstBoundEvent,
  TmplAstElement,
  TmplAstForLoopBlock,
  TmplAstNode,
  TmplAstTemplate,
  TmplAstTextAttribute,
} from '@angular/compiler';
import type { Range } from '../../../common/ranges';
import type { FactsBuilder } from '../../../facts/builder';
import { anyOf, asText, builtin, call, member, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type Scope } from '../../../facts/facts';
import { Hidden } from '../names';
import { compiler, isDomProperty, parseHostExpression, parseTemplate } from './compiler';
import { operation, TemplateExpressions } from './expressions';

type Attribute = TmplAstTextAttribute | TmplAstBoundAttribute;

/** A selector tests for no longer value, and the facts should not hold a template's prose. */
const MAX_VALUE_LENGTH = 200;
/** The directives of Angular's forms take these inputs on any element that they stand on. */
const FORM_DIRECTIVE = /^(ngModel|formControl|formControlName)$/;
const FORM_INPUT = /^(name|disabled)$/;
/** The templates that a table of Angular Material fills with each row of its `dataSource`. */
const ROW_TEMPLATE = /^(mat|cdk)(Cell|Row)Def$/;

/** Records the uses that a template or a host binding makes, as those of the current symbol. */
export class TemplateReader {
  private readonly expressions: TemplateExpressions;
  /** What a template's `#name` refers to is known only when its element is visited, but it is in scope before. */
  private readonly declared = new Map<TmplAstNode, Declaration>();
  /** The `dataSource` of the innermost element around the current one that binds one. */
  private dataSource: Expression | undefined;

  constructor(
    private readonly facts: FactsBuilder,
    component: Expression,
  ) {
    this.expressions = new TemplateExpressions(facts, component);
  }

  /** Returns whether all of it could be read. */
  template(inline?: Range): boolean {
    const { facts } = this;
    const { nodes, errors } = parseTemplate(facts.text, inline);
    this.view(nodes, {}, facts.newScope('local', undefined, undefined));
    if (errors.length)
      facts.blindSpot('syntaxError', { start: errors[0]! }, 'only partly parsed: there is a syntax error here');
    return !errors.length;
  }

  hostExpression(code: string, at: number, isListener: boolean): void {
    const { facts } = this;
    facts.within(facts.newScope('local', undefined, undefined), undefined, () => {
      if (isListener) this.declare('$event', UNKNOWN_VALUE);
      this.expressions.of(parseHostExpression(code, at, isListener));
    });
  }

  /** A view is the content of a block or of an `ng-template`. Its names are in scope in all of it. */
  private view(
    nodes: readonly TmplAstNode[],
    variables: Record<string, Expression> = {},
    scope: Scope = this.facts.localScope(),
  ): void {
    this.facts.within(scope, undefined, () => {
      for (const [name, value] of Object.entries(variables)) this.declare(name, value);
      this.hoist(nodes);
      for (const node of nodes) this.visit(node);
    });
  }

  private declare(name: string, value: Expression): Declaration {
    const declaration = this.facts.declare('variable', name, Flag.Value);
    declaration.value = value;
    return declaration;
  }

  private hoist(nodes: readonly TmplAstNode[]): void {
    const ng = compiler();
    for (const node of nodes) {
      const hasReferences = node instanceof ng.TmplAstElement || node instanceof ng.TmplAstTemplate;
      for (const each of hasReferences ? node.references : node instanceof ng.TmplAstLetDeclaration ? [node] : [])
        this.declared.set(each, this.declare(each.name, UNKNOWN_VALUE));
      if (node instanceof ng.TmplAstElement || node instanceof ng.TmplAstContent) this.hoist(node.children);
    }
  }

  private visit(node: TmplAstNode): void {
    const ng = compiler();
    const { expressions } = this;
    if (node instanceof ng.TmplAstBoundText) {
      expressions.of(node.value);
    } else if (node instanceof ng.TmplAstElement || node instanceof ng.TmplAstContent) {
      const outer = this.dataSource;
      if (node instanceof ng.TmplAstElement)
        this.dataSource =
          this.element(node, node.name, [...node.attributes, ...node.inputs]).get('dataSource') ?? outer;
      for (const child of node.children) this.visit(child);
      this.dataSource = outer;
    } else if (node instanceof ng.TmplAstTemplate) {
      this.embeddedView(node);
    } else if (node instanceof ng.TmplAstLetDeclaration) {
      this.declared.get(node)!.value = expressions.of(node.value);
    } else if (node instanceof ng.TmplAstIfBlock) {
      for (const { expression, expressionAlias, children } of node.branches) {
        const value = expressions.of(expression);
        this.view(children, expressionAlias ? { [expressionAlias.name]: value } : {});
      }
    } else if (node instanceof ng.TmplAstForLoopBlock) {
      this.loop(node);
    } else if (node instanceof ng.TmplAstSwitchBlock) {
      expressions.of(node.expression);
      for (const { cases, children } of node.groups) {
        for (const { expression } of cases) expressions.of(expression);
        this.view(children);
      }
    } else if (node instanceof ng.TmplAstDeferredBlock) {
      for (const { when } of [node.triggers, node.prefetchTriggers, node.hydrateTriggers])
        if (when) expressions.of(when.value);
      for (const block of [node, node.placeholder, node.loading, node.error]) if (block) this.view(block.children);
    } else if (node instanceof ng.TmplAstIcu) {
      for (const part of [...Object.values(node.vars), ...Object.values(node.placeholders)]) this.visit(part);
    }
  }

  private loop({ item, expression, trackBy, contextVariables, children, empty }: TmplAstForLoopBlock): void {
    const { facts, expressions } = this;
    const element: Expression = { kind: 'element', of: expressions.of(expression) };
    facts.within(facts.localScope(), undefined, () => {
      this.declare(item.name, element);
      for (const { name } of contextVariables) this.declare(name, builtin('Number'));
      expressions.of(trackBy);
      this.view(children);
    });
    if (empty) this.view(empty.children);
  }

  /** An `ng-template`, or the one that a structural directive such as `*ngFor` puts around its element. */
  private embeddedView(node: TmplAstTemplate): void {
    const isStructural = node.templateAttrs.length > 0;
    // The parser copies the bindings of a structural directive's element to the template around it.
    const values = isStructural
      ? this.element({ ...node, outputs: [], references: [] }, 'ng-template', node.templateAttrs)
      : this.element(node, 'ng-template', [...node.attributes, ...node.inputs]);
    const implicit = this.implicitValueOf(node, values);
    const variables = node.variables.map(({ name, value }) => {
      const meaning = !value || value === '$implicit' ? implicit : values.get(value);
      return [name, meaning ?? UNKNOWN_VALUE] as const;
    });
    this.view(node.children, Object.fromEntries(variables));
  }

  /** What `let item` stands for, where the template's directive is known. */
  private implicitValueOf({ templateAttrs }: TmplAstTemplate, values: Map<string, Expression>): Expression | undefined {
    const { dataSource } = this;
    const collection = [...values].find(([name]) => name.endsWith('ForOf'))?.[1];
    if (collection) return { kind: 'element', of: collection };
    if (!dataSource || !templateAttrs.some(({ name }) => ROW_TEMPLATE.test(name))) return values.get('ngIf');
    // No compiler checks a row's type, so its members are only `likely`.
    return anyOf([{ kind: 'element', of: dataSource }, operation('emitted', dataSource), UNKNOWN_VALUE]);
  }

  /** Records the uses of the directives that an element matches. Returns the values that are bound, by name. */
  private element(
    { outputs, references, startSourceSpan }: Pick<TmplAstElement, 'outputs' | 'references' | 'startSourceSpan'>,
    qualifiedTag: string,
    all: readonly Attribute[],
  ): Map<string, Expression> {
    const { facts, expressions } = this;
    const { BindingType, TmplAstTextAttribute } = compiler();
    const tag = qualifiedTag.replace(/^:\w+:/, '');
    // `[class.on]`, `[attr.title]` and the like are never an input, and match no selector.
    const attributes = all.filter(
      (each) => !('type' in each) || each.type === BindingType.Property || each.type === BindingType.TwoWay,
    );
    const described = [...attributes, ...outputs].map((each) =>
      each instanceof TmplAstTextAttribute ? `${each.name}=${each.value.slice(0, MAX_VALUE_LENGTH)}` : each.name,
    );
    const directives = operation(
      'element',
      expressions.component,
      expressions.nothingFound,
      ...[tag, ...described].map(asText),
    );
    const construction = (name: string): Expression => call(member(directives, name), 'implied');
    const at = startSourceSpan.start.offset;
    if (described.length) facts.referFromTemplate('call', construction(Hidden.byAttributes), at, 'optional');
    const isCustom = tag.includes('-') && !tag.startsWith('ng-');
    facts.referFromTemplate('call', construction(Hidden.element(tag)), at + 1, isCustom ? 'registered' : 'optional');

    const isInForm = attributes.some(({ name }) => FORM_DIRECTIVE.test(name));
    for (const attribute of attributes) {
      const { name, keySpan, sourceSpan } = attribute;
      const isPlain = attribute instanceof TmplAstTextAttribute;
      if (isPlain && (name === 'class' || name === 'style')) continue;
      const worksAnyway = isPlain || isDomProperty(tag, name) || (isInForm && FORM_INPUT.test(name));
      const input = member(directives, Hidden.input(name));
      facts.referFromTemplate(
        'value',
        input,
        (keySpan ?? sourceSpan).start.offset,
        worksAnyway ? 'optional' : 'registered',
      );
    }
    const values = new Map<string, Expression>();
    for (const each of all)
      if (!(each instanceof TmplAstTextAttribute)) values.set(each.name, expressions.of(each.value));
    for (const output of outputs) this.listener(output, directives);
    for (const reference of references)
      this.declared.get(reference)!.value = operation(
        'reference',
        member(directives, Hidden.exported(reference.value)),
      );
    return values;
  }

  private listener({ name, type, handler, keySpan, target }: TmplAstBoundEvent, directives: Expression): void {
    const { facts } = this;
    const output = member(directives, Hidden.output(name));
    const isTwoWay = type === compiler().ParsedEventType.TwoWay;
    // The events of the DOM have lower-case names, so a listener of such a name may still be called.
    const binding = /[A-Z]/.test(name) && !isTwoWay ? 'registered' : 'optional';
    if (!target) facts.referFromTemplate('value', output, keySpan.start.offset - Number(isTwoWay), binding);
    // The target of `[(value)]="target"` has been read as the input's value.
    if (isTwoWay) return;
    facts.within(facts.localScope(), undefined, () => {
      this.declare('$event', operation('event', output));
      this.expressions.of(handler);
    });
  }
}
