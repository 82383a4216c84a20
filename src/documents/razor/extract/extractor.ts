// C#'s extractor, with a meaning for the markers in the program that a Razor file was rewritten as (./program.ts).
import { builtin, call, member, special, typed } from '../../../facts/expressions';
import { Flag, type Context, type Expression, type FileFacts } from '../../../facts/facts';
import { CallExpressions } from '../../../languages/csharp/extract/calls';
import { Classes } from '../../../languages/csharp/extract/classes';
import { Expressions } from '../../../languages/csharp/extract/expressions';
import { Extractor } from '../../../languages/csharp/extract/extractor';
import { Members } from '../../../languages/csharp/extract/members';
import { lastOperand, textOf } from '../../../languages/csharp/extract/syntax';
import { Provided, withArity } from '../../../languages/csharp/names';
import type { SyntaxNode } from '../../../syntax/node';
import { Hidden, isComponentFile, Marker, Operator } from '../names';

/** A tag does not say how many type parameters its component has. */
const ARITIES = [0, 1, 2, 3];

export class RazorExtractor extends Extractor {
  override readonly classes: Classes = new RazorClasses(this);
  override readonly members: Members = new RazorMembers(this);
  override readonly calls: CallExpressions = new RazorCalls(this);
  override readonly expressions: Expressions = new RazorExpressions(this);

  override extract(): FileFacts {
    const file = super.extract();
    // Its class and its usings are found by its path (languages/csharp/resolve/razor-files.ts).
    file.provides = file.provides.filter((key) => key !== Provided.globalUsings && !key.startsWith(Provided.type('')));
    return file;
  }
}

class RazorClasses extends Classes {
  override declaration(node: SyntaxNode): void {
    const { x } = this;
    const { facts } = x;
    if (x.enclosing || isComponentFile(facts.file.path)) return super.declaration(node);
    // No code can name the class of a view, so it has no symbol and its members stand in the file.
    facts.declare('variable', Hidden.file, Flag.Value, facts.file.exports).symbol = facts.owner;
    const view = facts.declare('class', Hidden.members, Flag.Type, facts.file.exports);
    view.bases = node.find('base_list')?.children.map((base) => ({ relation: 'extends', type: x.types.of(base) }));
    x.enclosing = view;
    facts.within(facts.membersOf(view), undefined, () =>
      node.child('body')?.children.forEach((each) => x.members.one(each)),
    );
    x.enclosing = undefined;
  }
}

class RazorMembers extends Members {
  override one(node: SyntaxNode): void {
    const { facts, statements, types, enclosing } = this.x;
    const name = node.child('name')?.text;
    if (name === 'Model' && enclosing?.name === Hidden.members) {
      facts.declare('variable', name, Flag.Value).type = types.of(node.child('type'));
    } else if (name === Marker.markup) {
      facts.referFromTemplate('value', facts.plainName(Hidden.inherited), 0, 'optional');
      statements.one(node.child('body'));
    } else {
      super.one(node);
      // Without this, an injected `Basket` could be meant by any `.Basket` on a value of unknown type.
      const isInjected = node.type === 'property_declaration' && !node.has('modifier');
      if (isInjected) for (const property of facts.scope.names.get(name!) ?? []) property.flags |= Flag.Private;
    }
  }
}

class RazorExpressions extends Expressions {
  override of(node: SyntaxNode | undefined, context?: Context): Expression {
    const { facts } = this.x;
    const isLayout = node?.type === 'assignment_expression' && node.child('left')?.text === 'Layout';
    if (!isLayout || !facts.file.path.endsWith('.cshtml')) return super.of(node, context);
    const name = super.of(node.child('right'));
    return name.kind === 'nothing' ? name : referToView(this.x, name, node.start);
  }
}

class RazorCalls extends CallExpressions {
  override invocation(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts, expressions } = this.x;
    const callee = node.child('function');
    const [first, ...others] = node.child('arguments')?.children.flatMap((each) => lastOperand(each) ?? []) ?? [];
    switch (callee?.text) {
      case Marker.use:
        return expressions.of(first);
      case Marker.maybe: {
        const { references } = facts.file;
        const before = references.length;
        const value = expressions.of(first);
        // A word may be plain text. What has a dot, a call or an arrow in it is seldom that, and is taken for code.
        if (!/\w\.\w|\w\(|=>/.test(first?.text ?? ''))
          for (const each of references.slice(before)) each.binding = 'optional';
        return value;
      }
      case Marker.tag:
      case Marker.child:
        return first ? this.tag(first, others, callee.text === Marker.tag) : builtin('Object');
      case Marker.view:
        return referToView(this.x, expressions.of(first), node.start);
    }
    const isAboutModel = first?.type === 'lambda_expression' && /^Html\.\w+For$/.test(callee?.text ?? '');
    if (!isAboutModel) return super.invocation(node, context);
    // As in `Html.DisplayFor(order => order.Total)`.
    const model: Expression = { kind: 'typeOf', value: facts.plainName('Model') };
    expressions.of(first, { kind: 'type', type: builtin(withArity('Func', 2), model, builtin('Object')) });
    for (const other of others) expressions.of(other);
    return typed(builtin('Object'));
  }

  /**
   * A library may have the component, and a component may take attributes that it does not declare. So neither is a gap if
   * it is not found. ../resolve/lost-members.ts says when a parameter is missing.
   */
  private tag(name: SyntaxNode, parameters: readonly SyntaxNode[], isUse: boolean): Expression {
    const { facts } = this.x;
    const last = name.child('name') ?? name;
    const qualifier = name.text
      .split('.')
      .slice(0, -1)
      .reduce<Expression | undefined>(
        (object, each) => (object ? member(object, each) : facts.plainName(each)),
        undefined,
      );
    const types = ARITIES.map((arity) => withArity(textOf(last), arity)).map((each) =>
      qualifier ? member(qualifier, each) : facts.plainName(each),
    );
    // All these names stand at one place, so the first is checked for the others too.
    for (const type of isUse ? types : [])
      facts.referFromTemplate('type', type, last.start, type === types[0] ? 'registered' : 'optional');
    const component = special(isUse ? Operator.component : Operator.parent, ...types);
    for (const parameter of parameters)
      facts.referFromTemplate('write', member(component, parameter.text), parameter.start, 'optional');
    return component;
  }
}

function referToView({ facts }: Extractor, name: Expression, at: number): Expression {
  const rendering = call(facts.plainName(Marker.view), 'implied');
  rendering.args = [name];
  return facts.referFromTemplate('call', rendering, at, 'optional');
}
