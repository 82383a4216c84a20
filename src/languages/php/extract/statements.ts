import { KEY_OF, NO_VALUE, special, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import { NO_KNOWLEDGE, type Path } from '../../../facts/narrowings';
import type { SyntaxNode } from '../../../syntax/node';
import { CLASS_KINDS } from './classes';
import { eachDocumented, NO_DOC, type Doc } from './doc-comments';
import type { Extractor } from './extractor';
import { functionCalledBy, variableIn } from './syntax';
import { pestSymbolOf } from './tests';

const BLOCK = /^(?:compound_statement|colon_block|declare_statement|ERROR)$/;
const NAMES_NOTHING = /^(?:text|php_tag|declare_directive|(?:goto|named_label|empty)_statement)$/;

/** Statements, and the paths through them. */
export class Statements {
  /** The paths on which a `break` or `continue` has left the innermost loop or `switch`. */
  private exits: Path[] = [];

  constructor(private readonly x: Extractor) {}

  all(block: SyntaxNode | undefined): void {
    eachDocumented(block, (node, doc) => this.one(node, doc));
  }

  one(node: SyntaxNode | undefined, doc = NO_DOC): void {
    if (!node) return;
    const { classes, functions, fields, variables, facts } = this.x;
    if (CLASS_KINDS.has(node.type)) return classes.declaration(node, doc);
    if (node.type === 'function_definition') return functions.named(node, doc);
    if (node.type === 'const_declaration') return fields.all(node, doc);
    // A `goto` may lead to code that follows a `return`.
    if (node.type === 'named_label_statement') facts.narrowings.current = NO_KNOWLEDGE;
    if (doc.length) this.document(node, doc);
    this.executable(node);
    variables.documented.clear();
  }

  /** Applies the `@var` comments before a statement. One without a name is about the variable that is assigned. */
  private document(node: SyntaxNode, doc: Doc): void {
    const { types, variables } = this.x;
    const assigned = variableIn(node.children[0]?.child('left'));
    for (const [written, type] of types.ofVariables(doc, /^var$/)) {
      const name = written || assigned;
      if (!name) continue;
      if (name === 'this' && !this.x.enclosing) variables.looseThis = typed(type);
      variables.documented.set(name, type);
      if (name !== assigned) variables.assign(name, typed(type));
    }
  }

  private executable(node: SyntaxNode): void {
    const { expressions, variables, namespaces, facts } = this.x;
    const { narrowings } = facts;
    const [first] = node.children;
    switch (node.type) {
      case 'expression_statement':
        facts.within(facts.scope, pestSymbolOf(this.x, node), () => expressions.of(first));
        if (first?.type === 'throw_expression' || functionCalledBy(first) === 'die') narrowings.current = undefined;
        return;
      case 'return_statement': {
        const { declaration, returns } = variables.frame;
        returns.push(
          first ? expressions.of(first, declaration && { kind: 'result', function: declaration }) : NO_VALUE,
        );
        this.x.references.noteReturn(node);
        narrowings.current = undefined;
        return;
      }
      case 'exit_statement':
        expressions.of(first);
        narrowings.current = undefined;
        return;
      case 'break_statement':
      case 'continue_statement':
        this.exits.push(narrowings.current);
        narrowings.current = undefined;
        return;
      case 'if_statement':
        return this.if(node);
      case 'foreach_statement':
      case 'for_statement':
      case 'while_statement':
      case 'do_statement':
        return this.loop(node);
      case 'switch_statement':
        return this.switch(node);
      case 'try_statement':
        return this.try(node);
      case 'global_declaration':
      case 'function_static_declaration':
        for (const each of node.children) {
          const name = variableIn(each.child('name') ?? each);
          const value = each.type === 'static_variable_declaration' ? this.valueOrNone(each.child('value')) : undefined;
          if (name === undefined) continue;
          variables.share(name, value);
          if (node.type === 'global_declaration') variables.frame.boundGlobals.add(name);
        }
        return;
      case 'namespace_definition':
        namespaces.enter(node.child('name'));
        return this.all(node.child('body'));
      case 'namespace_use_declaration':
        return namespaces.use(node);
      default:
        if (BLOCK.test(node.type)) this.all(node);
        else if (!NAMES_NOTHING.test(node.type)) expressions.of(node);
    }
  }

  private valueOrNone(node: SyntaxNode | undefined): Expression {
    return node ? this.x.expressions.of(node) : NO_VALUE;
  }

  private if(node: SyntaxNode): void {
    const { facts, expressions } = this.x;
    const { narrowings } = facts;
    const before = narrowings.current;
    const ends: Path[] = [];
    for (const clause of [node, ...node.all('alternative')]) {
      const [condition, body] = [clause.child('condition'), clause.child('body')];
      const { whenTrue, whenFalse } = condition
        ? expressions.condition(condition)
        : { whenTrue: narrowings.current, whenFalse: undefined };
      facts.branch(body);
      if (body?.children.at(-1)?.type === 'return_statement') facts.branch({ start: node.end, end: node.parent!.end });
      ends.push(narrowings.along(whenTrue, () => this.one(body)));
      narrowings.current = whenFalse;
    }
    narrowings.join(before, [...ends, narrowings.current]);
  }

  private loop(node: SyntaxNode): void {
    const { expressions, variables, facts } = this.x;
    const { narrowings } = facts;
    const [subject, target] = node.type === 'foreach_statement' ? node.children : [];
    const collection = expressions.of(subject ?? node.child('initialize'));
    const testsFirst = node.type !== 'do_statement' && node.child('condition');
    const head = [subject, target, node.child('initialize'), node.child('condition'), node.child('update')];
    facts.loop(node);
    facts.reassignments.noteCall();
    // A round starts with what the earlier rounds have assigned.
    variables.watchAssignments(node.children.filter((child) => child !== subject && child.field !== 'initialize'))();
    const before = narrowings.current;
    const exits = this.collectingExits(() => {
      if (testsFirst) narrowings.current = expressions.condition(testsFirst).whenTrue;
      if (target?.type === 'pair') variables.bind(target.children[0], special(KEY_OF, collection));
      const item = target?.type === 'pair' ? target.children[1] : target;
      variables.bind(item, { kind: 'element', of: collection });
      if (item?.type === 'by_ref') this.x.references.noteAlias(subject);
      // The form with a colon has no block around its statements.
      for (const child of node.children) if (!head.includes(child)) this.one(child);
    });
    narrowings.join(before, [narrowings.current, ...exits]);
    narrowings.current ??= before;
    expressions.of(testsFirst ? node.child('update') : (node.child('condition') ?? node.child('update')));
    narrowings.join(before, [before, narrowings.current]);
  }

  private switch(node: SyntaxNode): void {
    const { expressions, facts } = this.x;
    const { narrowings } = facts;
    const subject = node.child('condition');
    const testsCases = subject?.children[0]?.text.toLowerCase() === 'true';
    expressions.of(subject);
    const before = narrowings.current;
    const exits = this.collectingExits(() => {
      narrowings.current = undefined;
      for (const clause of node.child('body')?.children ?? []) {
        const [fallenThrough, label] = [narrowings.current, clause.child('value')];
        narrowings.current = before;
        const { whenTrue } = expressions.condition(label);
        narrowings.join(before, [testsCases ? whenTrue : before, fallenThrough]);
        facts.branch(clause);
        eachDocumented(clause, (child, doc) => child !== label && this.one(child, doc));
      }
    });
    narrowings.join(before, [before, narrowings.current, ...exits]);
  }

  private collectingExits(visit: () => void): Path[] {
    const outer = this.exits;
    const exits = (this.exits = []);
    visit();
    this.exits = outer;
    return exits;
  }

  private try(node: SyntaxNode): void {
    const { types, variables, facts } = this.x;
    const { narrowings } = facts;
    const before = narrowings.current;
    const widen = variables.watchAssignments(node.all('body'));
    const completed = narrowings.along(before, () => this.all(node.child('body')));
    const ends = [completed];
    for (const clause of node.children.filter(({ type }) => type === 'catch_clause')) {
      const caught = clause.child('type');
      facts.branch(clause);
      narrowings.join(before, [before, completed]);
      widen();
      variables.bind(clause.child('name'), caught ? typed(types.of(caught)) : UNKNOWN_VALUE);
      this.all(clause.child('body'));
      ends.push(narrowings.current);
    }
    narrowings.join(before, ends);
    const last = node.find('finally_clause');
    if (!last) return;
    narrowings.apart(narrowings.current ?? before, () => {
      widen();
      this.all(last.child('body'));
    });
  }
}
