// The terms of a template, and the types of the variables that it is given.
//
//   variable(name)                        an attribute of the model, or a variable of a template that includes this one
//   parameter(fragment, position, name)   what the callers of a fragment pass
//   selection()                           the `th:object` around the places that include this template
//   fragment(fragment, position, name)    says that the fragment shows the property which that parameter names
//   include(template, fragment, positional, variables, selection, required)
//   link(url, method)                     ./rows.ts makes a request of it
//
// The files that may render or include a template are read whole, so an edit to any of them links the template again.
import { remember } from '../../../common/collections';
import { textOf } from '../../../facts/expressions';
import type { Expression, FileFacts } from '../../../facts/facts';
import { HOLE } from '../../../frameworks/keys';
import { fitsHoles } from '../../../frameworks/templates/rows';
import { NOTHING, optionsOf, union, UNKNOWN, type Type } from '../../../linker/inference/types';
import { nearest } from '../../../linker/tracking/project';
import { moduleFolderOf } from '../../jvm/paths';
import { Evaluator, type Place } from '../../jvm/resolve/evaluator';
import { eitherMeaning, meaningOf, readerOf, type Meaning } from '../../jvm/resolve/members';
import { operandsOf, termsIn, type Operator } from '../../jvm/terms';
import { Provided, TEMPLATE_FOLDER, templateNameOf } from '../names';
import { adviceIn, rendersIn, type Attributes } from './model';

/** A template that more files may use is a layout or a widget, whose variables have no one type. */
const MAX_USERS = 200;

interface Include extends Place {
  fragment: string;
  positional: readonly Expression[];
  variables: Map<string, Expression>;
  selection: Expression;
}

interface Users {
  includes: Include[];
  models: Attributes[];
  /** Some of them are not known, or may mean another template. */
  isOpen: boolean;
}

function includeOf(operands: readonly Expression[], place: Place): Include {
  const [, fragment, positional, variables, selection] = operands;
  const entries = operandsOf(variables)
    .map(operandsOf)
    .map(([name, value]) => [textOf(name), value!] as const);
  return {
    ...place,
    fragment: textOf(fragment),
    positional: operandsOf(positional),
    variables: new Map(entries),
    selection: selection!,
  };
}

const orUnknown = (type: Type): Type => (type.kind === 'nothing' ? UNKNOWN : type);

export class TemplateEvaluator extends Evaluator {
  private readonly users = new Map<FileFacts, Users>();
  private readonly variables = new Map<string, Type>();

  protected override evaluate(operator: Operator, operands: readonly Expression[], place: Place): Meaning {
    const [first, second, third] = operands.map(textOf) as [string, string, string];
    switch (operator) {
      case 'variable':
        return meaningOf(orUnknown(this.variable(first, place.file)));
      case 'parameter':
        return this.fromCallers(place.file, (include) => {
          if (include.fragment !== first) return NOTHING;
          const value = include.positional[Number(second)] ?? include.variables.get(third);
          return value ? this.typeOf(value, include) : this.variable(third, include.file);
        });
      case 'selection':
        return this.fromCallers(place.file, (include) => this.typeOf(include.selection, include));
      case 'include':
        return this.fieldsNamedBy(includeOf(operands, place), first);
      default:
        return super.evaluate(operator, operands, place);
    }
  }

  private fromCallers(template: FileFacts, typeIn: (include: Include) => Type): Meaning {
    const { includes, isOpen } = this.usersOf(template);
    return meaningOf(orUnknown(union([...includes.map(typeIn), isOpen ? UNKNOWN : NOTHING])));
  }

  /** It is nothing if no user is known to give it. */
  private variable(name: string, template: FileFacts): Type {
    return this.inference.once(this.variables, `${template.path} ${name}`, NOTHING, UNKNOWN, () => {
      const { includes, models, isOpen } = this.usersOf(template);
      const inherited = includes.map((include) => {
        const value = include.variables.get(name);
        return value ? this.typeOf(value, include) : this.variable(name, include.file);
      });
      return union([...models.map((model) => attributeIn(model, name)), ...inherited, isOpen ? UNKNOWN : NOTHING]);
    });
  }

  private usersOf(template: FileFacts): Users {
    return remember(this.users, template, () => {
      const { project } = this.inference;
      const name = templateNameOf(template.path);
      const paths = new Set([
        template.path,
        ...[Provided.user(name), Provided.anyUser].flatMap((key) => project.providerPaths(key)),
      ]);
      const users: Users = { includes: [], models: [], isOpen: paths.size > MAX_USERS };
      const fits = (asked: string, from: string): boolean => {
        const isMeant = this.templatesNamed(asked, from).includes(template.path);
        users.isOpen ||= isMeant && (asked.includes(HOLE) || this.templatesNamed(asked, from).length > 1);
        return isMeant;
      };
      for (const file of users.isOpen ? [] : [...paths].flatMap((path) => project.wholeFacts(path) ?? [])) {
        if (file.isTest && !template.isTest) continue;
        for (const [{ from }, operands] of termsIn(file, 'include')) {
          const asked = textOf(operands[0]);
          if (asked ? fits(asked, file.path) : file === template)
            users.includes.push(includeOf(operands, { file, from }));
        }
        for (const { templates, attributes } of TEMPLATE_FOLDER.test(file.path) ? [] : rendersIn(file, project))
          if (templates.some((asked) => fits(asked, file.path)))
            users.models.push([...attributes, ...this.adviceFor(file)]);
      }
      return users;
    });
  }

  /** As the join does, this prefers the templates of the module that asks. */
  private templatesNamed(asked: string, from: string): string[] {
    const paths = this.inference.project.providerPaths(Provided.template(asked));
    const fitting = paths.filter((path) => fitsHoles(templateNameOf(path), asked));
    const all = fitting.length ? fitting : paths.filter((path) => path.endsWith(`/${asked}`));
    const own = all.filter((path) => moduleFolderOf(path) === moduleFolderOf(from));
    return own.length ? own : all;
  }

  private adviceFor({ path }: FileFacts): Attributes {
    const { project } = this.inference;
    const paths = project.providerPaths(Provided.advice);
    const own = paths.filter((each) => moduleFolderOf(each) === moduleFolderOf(path));
    return (own.length ? own : nearest(paths, path)).flatMap((each) => adviceIn(project.wholeFacts(each)!, project));
  }

  /** The properties that a fragment for a form's field shows for this caller. */
  private fieldsNamedBy(include: Include, asked: string): Meaning {
    const { project } = this.inference;
    const paths = asked ? this.templatesNamed(asked, include.file.path) : [include.file.path];
    const parameters = paths
      .flatMap((path) => termsIn(project.wholeFacts(path)!, 'fragment'))
      .filter(([, [fragment]]) => textOf(fragment) === include.fragment)
      .flatMap(
        ([, [, position, name]]) =>
          include.positional[Number(textOf(position))] ?? include.variables.get(textOf(name)) ?? [],
      );
    return eitherMeaning(
      [...new Set(parameters)].map((value) => this.field(this.typeOf(include.selection, include), value)),
    );
  }

  private field(object: Type, path: Expression): Meaning {
    if (path.kind !== 'text') return this.anyProperty(object);
    const steps = path.text.split('.');
    return steps.reduce(({ type, uses }: Meaning, step, position) => {
      const name = step.replace(/\[.*/, '');
      const next = position === steps.length - 1 ? this.bound(type, name) : this.member(type, readerOf(name, false));
      return meaningOf(name === step ? next.type : this.inference.values.elementOf(next.type), ...uses, ...next.uses);
    }, meaningOf(object));
  }
}

/** Where one model has several types under a name, statements that we do not follow choose among them. */
function attributeIn(model: Attributes, name: string): Type {
  const own = model.filter(([each]) => each === name).map(([, type]) => type);
  if (!own.length) return model.some(([each]) => each === HOLE) ? UNKNOWN : NOTHING;
  const type = union(own);
  return optionsOf(type).length > 1 ? union([type, UNKNOWN]) : type;
}
