// What serves a route that names a controller and an action, and what runs around it.
import { camelize, underscore } from 'inflection';
import { Flag, type Call, type Declaration, type Expression } from '../../facts/facts';
import type { SymbolId } from '../../graph/model';
import { nodeOf } from '../../linker/edges/edge-list';
import { declarationsOf } from '../../linker/inference/names';
import { joinPath } from '../../linker/tracking/project';
import { Entry } from '../../linker/tracking/outline';
import { ancestorsOf } from '../classes';
import { idsOf } from '../declarations';
import { argumentsAt, wholeTexts, type Reader } from '../selectors';

interface Served {
  /** The action's method, or else its template. Undefined if the controller has neither. */
  handler: SymbolId | undefined;
  controller: SymbolId;
  /** It may have any action, from a base or a mixin that is not the framework's own. */
  isOpen: boolean;
  /** Nothing answers for the action: no method, no view of any format, and no controller of a library. */
  isMissing: boolean;
  runs: SymbolId[];
}

/** One call of a macro such as `before_action`. */
interface Callback {
  declaration: Declaration;
  call: Call;
}

/** A symbol is an action's name, where a string is a path. */
export const isSymbol = (value: Expression): boolean =>
  value.kind === 'string' && value.inferredAs.kind === 'builtin' && value.inferredAs.name === 'Symbol';

export class Actions {
  constructor(
    private readonly reader: Reader,
    private readonly project: string,
  ) {}

  /** Undefined if the workspace has no such controller. */
  served(controller: string, action: string): Served | undefined {
    const { inference, model, paths } = this.reader;
    const { templates } = model.framework.scopedRoutes!;
    const shape = this.classOf(controller);
    if (!shape) return undefined;
    const method = this.methodsOf(shape, action).at(-1);
    const folder = joinPath(this.project, templates, controller);
    const template = (): string | undefined =>
      inference.project
        .filesUnder(folder)
        .find((path) => path.startsWith(`${folder}/${action}.`) && inference.project.facts(path));
    const isKnown = (base: string): boolean => /^ActionController\.|^ActionView\./.test(base);
    const handler = (method && nodeOf(method)?.id) ?? template();
    return {
      handler,
      isMissing: !handler && !method && !this.mayAnswerWithoutMethod(shape, controller, action),
      controller: shape.symbol!.id,
      isOpen: !paths.ofBases(shape).every(isKnown),
      runs: this.around(shape, action),
    };
  }

  /** A view is also looked for in the folders of the controller's bases, and need not be of a format that is indexed. */
  private mayAnswerWithoutMethod(shape: Declaration, controller: string, action: string): boolean {
    const { inference, model, paths } = this.reader;
    const { templates, classSuffix } = model.framework.scopedRoutes!;
    if (!paths.ofBases(shape).some((base) => /^ActionController\.(Base|API)$/.test(base))) return true;
    if (this.methodsOf(shape, 'action_missing').length) return true;
    const bases = ancestorsOf(shape, inference).slice(1);
    const folders = [controller, ...bases.map(({ name }) => underscore(name.replace(classSuffix, '')))];
    return inference.project
      .filesUnder(joinPath(this.project, templates))
      .some((path) => folders.some((folder) => path.includes(`/${folder}/${action}.`)));
  }

  /**
   * An application may tell its autoloader that `oauth` is spelled `OAuth`, so the class in the controller's own file is
   * taken whatever its capitals are. For one that lies elsewhere, short words such as `Api` are tried in capitals too.
   */
  private classOf(controller: string): Declaration | undefined {
    const { inference, model } = this.reader;
    const { classSuffix, controllers } = model.framework.scopedRoutes!;
    const name = camelize(controller) + classSuffix;
    const classNamed = (text: string): Declaration | undefined =>
      declarationsOf(inference.rules.modules.namedByText?.(text, inference)?.matches ?? []).find(
        (each) => each.kind === 'class' && nodeOf(each),
      );
    const inOwnFile = (): Declaration | undefined => {
      const path = joinPath(this.project, controllers, `${controller}_${underscore(classSuffix)}.rb`);
      const isSpelled = ({ symbol }: Declaration): boolean =>
        !!symbol && name.toLowerCase().endsWith(symbol.name.toLowerCase());
      return inference.project.wholeFacts(path)?.classes.find(isSpelled);
    };
    const inCapitals = (words: RegExp): Declaration | undefined =>
      classNamed(name.replace(words, (word) => word.toUpperCase()));
    return (
      classNamed(name) ??
      inOwnFile() ??
      inCapitals(/\b[A-Z][a-z]{1,3}(?=::)/g) ??
      inCapitals(/\b[A-Z][a-z]{1,3}(?=::|[A-Z])/g)
    );
  }

  private methodsOf(shape: Declaration, name: string): readonly Declaration[] {
    const { members, hierarchy } = this.reader.inference;
    const { matches } = members.lookUp(hierarchy.instanceOf(shape), name, Flag.Value);
    return declarationsOf(matches).filter(({ kind }) => kind === 'function');
  }

  /** The callbacks that hold for an action, with the methods that they name, as this controller has them. */
  private around(shape: Declaration, action: string): SymbolId[] {
    const { callbacks, skips } = this.reader.model.framework.scopedRoutes!;
    const runs = new Map<Declaration, string[]>();
    for (const ancestor of ancestorsOf(shape, this.reader.inference).reverse()) {
      for (const { declaration, call } of this.callbacksIn(ancestor, skips)) {
        if (!this.holdsFor(action, call)) continue;
        const skipped = this.certainlyHoldsFor(action, call) ? this.wordsAt('arg0...', call) : [];
        const macroEnd = declaration.name.slice(declaration.name.indexOf('_') + 1);
        for (const [earlier, names] of runs) {
          if (!earlier.name.endsWith(macroEnd)) continue;
          const left = names.filter((name) => !skipped.includes(name));
          if (left.length || !names.length) runs.set(earlier, left);
          else runs.delete(earlier);
        }
        runs.set(declaration, []);
      }
      for (const { declaration, call } of this.callbacksIn(ancestor, callbacks))
        if (this.holdsFor(action, call)) runs.set(declaration, this.wordsAt('arg0...', call));
    }
    const all = [...runs].flatMap(([callback, names]) => [
      callback,
      ...names.flatMap((name) => this.methodsOf(shape, name)),
    ]);
    return idsOf([...all, ...this.methodsOf(shape, 'initialize')]).sort();
  }

  /** The extractor declares each such call as a method of the macro's name, whose annotation is the call. */
  private callbacksIn(shape: Declaration, macros: readonly string[]): Callback[] {
    const { names, hierarchy, project } = this.reader.inference;
    return hierarchy.partsOf(shape).flatMap(({ members }) => {
      project.read(members!.file, Entry.contents);
      return macros
        .flatMap((macro) => names.declared(members!, macro))
        .flatMap((declaration) => (declaration.annotations ?? []).map(({ call }) => ({ declaration, call })));
    });
  }

  /** Where `only` is computed, it may name any action. */
  private holdsFor(action: string, call: Call): boolean {
    const { literals } = this.reader;
    const only = this.itemsAt('only=', call).flatMap((item) => literals.textsOf(item));
    const isChosen = !only.length || only.some((text) => text.includes(undefined) || text.join('') === action);
    return isChosen && !this.wordsAt('except=', call).includes(action);
  }

  /** A skip takes an edge away, so it counts only where no condition and no computed list can spare the action. */
  private certainlyHoldsFor(action: string, call: Call): boolean {
    const { labels = [] } = call;
    if (labels.includes('if') || labels.includes('unless')) return false;
    const except = this.itemsAt('except=', call).flatMap((item) => this.reader.literals.textsOf(item));
    const isChosen = !labels.includes('only') || this.wordsAt('only=', call).includes(action);
    return isChosen && wholeTexts(except).length === except.length;
  }

  private itemsAt(selector: string, call: Call): Call['args'] {
    const { reader } = this;
    return argumentsAt(selector, call).flatMap((value) => reader.itemsOrItself(value));
  }

  private wordsAt(selector: string, call: Call): string[] {
    return wholeTexts(this.itemsAt(selector, call).flatMap((item) => this.reader.literals.textsOf(item)));
  }
}
