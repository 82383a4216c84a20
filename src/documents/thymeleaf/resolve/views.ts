// Where a Java file names a view: in what a controller's handler returns, or in a call that takes a view's name.
import { lastNameOf } from '../../../facts/expressions';
import { Flag, type Call, type Declaration, type Expression } from '../../../facts/facts';
import { HOLE, keysOf } from '../../../frameworks/keys';
import type { RowSite } from '../../../frameworks/selectors';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { Literals } from '../../../linker/literals';
import { Entry } from '../../../linker/tracking/outline';
import { annotationOf, methodsOf } from '../../jvm/annotations';
import { choicesOf, HANDLER_ANNOTATION } from '../names';

interface View {
  site: RowSite;
  /** Alternatives, with `HOLE` for each part that is not known. A redirect starts with `redirect:`. */
  names: string[];
  /** False where the class is no controller itself, and a subclass may send the text as the response's body. */
  isCertain: boolean;
}

const SENDS_BODY = /^(?:ResponseBody|RestController(?:Advice)?|FeignClient)$/;
const TAKES_VIEW = new Set(['ModelAndView', 'setViewName', 'process', 'view']);
/** Through how many functions a name is followed. */
const MAX_DEPTH = 4;

export function viewsIn(inference: Inference): View[] {
  const { file } = inference;
  const finder = new ViewFinder(inference);
  for (const shape of file.classes) {
    for (const method of annotationOf(shape, SENDS_BODY) ? [] : methodsOf(shape)) {
      if (!annotationOf(method, HANDLER_ANNOTATION) || annotationOf(method, SENDS_BODY)) continue;
      const site = { from: method.symbol!, at: method.symbol!.at };
      finder.add(method.signature?.returns, site, !!annotationOf(shape, /^Controller(?:Advice)?$/));
    }
  }
  for (const reference of file.references) {
    const call = reference.expression;
    const name = reference.role === 'call' && call.kind === 'call' ? lastNameOf(call.callee) : '';
    if (TAKES_VIEW.has(name)) finder.addCall(name, call as Call, reference);
  }
  return finder.views;
}

class ViewFinder {
  readonly views: View[] = [];
  private readonly literals: Literals;
  private readonly followed = new Set<Declaration>();

  constructor(private readonly inference: Inference) {
    this.literals = new Literals(inference);
  }

  addCall(name: string, call: Call, site: RowSite): void {
    const { calls, values } = this.inference;
    const { callee, args } = call;
    if (!args[0] || declarationsOf(calls.resolveCallee(call).matches).length) return;
    const receiver = callee.kind === 'member' ? callee.object : undefined;
    const receiverType = receiver && values.of(receiver);
    if (name === 'view' && lastNameOf(receiver) !== 'Rendering') return;
    if (name === 'process' && !(receiverType?.kind === 'outside' && receiverType.name?.endsWith('TemplateEngine')))
      return;
    // These also take a view that is an object.
    const type = values.of(args[0]);
    if (type.kind === 'instance' && type.shape.name === 'String') this.add(args[0], site, true);
  }

  add(result: Expression | undefined, around: RowSite, isCertain: boolean, depth = 0): void {
    for (const value of choicesOf(result)) {
      const site = this.siteOf(value) ?? around;
      const helpers = value.kind === 'call' && depth < MAX_DEPTH ? this.helpersOf(value) : [];
      for (const helper of helpers) {
        // A helper of this file is a place of its own, however many handlers share it.
        const isOwn = helper.scope.file === this.inference.file;
        if (isOwn && this.followed.has(helper)) continue;
        this.followed.add(helper);
        const inner = isOwn ? { from: helper.symbol!, at: helper.symbol!.at } : site;
        this.add(helper.signature!.returns, inner, isCertain, depth + 1);
      }
      if (helpers.length) continue;
      const names = this.namesOf(value);
      if (names.length && (isCertain || !names.includes(HOLE))) this.views.push({ site, names, isCertain });
    }
  }

  /** A field keeps its first value as a rule. A local that is not final is often given another, which is not known. */
  private namesOf(value: Expression): string[] {
    const { keys, isDefault } = keysOf(this.literals.textsOf(value), 'plain');
    const { matches } = this.inference.names.resolve(value, Flag.Value);
    const isLocal = value.kind === 'name' && declarationsOf(matches).some(({ symbol }) => !symbol);
    return [...keys.filter(Boolean), ...(isDefault && isLocal ? [HOLE] : [])];
  }

  private helpersOf(call: Call): Declaration[] {
    const { calls, project } = this.inference;
    const chosen = calls.chosenFor(call).map(({ declaration }) => declaration);
    for (const { name, scope, symbol } of chosen)
      for (const entry of symbol ? [Entry.result(name), Entry.contents] : []) project.read(scope.file, entry);
    return chosen.filter(({ symbol, signature, flags }) => symbol && signature?.returns && !(flags & Flag.Bodiless));
  }

  private siteOf(value: Expression): RowSite | undefined {
    const { file } = this.inference;
    if (value.kind === 'string') return file.symbols[value.from.index] === value.from ? value : undefined;
    return file.references.find(({ expression }) => expression === value);
  }
}
