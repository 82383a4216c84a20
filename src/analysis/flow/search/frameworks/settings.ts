// Where a framework fills a setting: the fields of a settings class, and what the channel `setting` binds to a key.
import { remember } from '../../../../common/collections';
import { PLAIN, WHOLE } from '../paths';
import { canonicalKey, type SettingKey } from '../../../../frameworks/settings/rows';
import { HOLE } from '../../../../frameworks/keys';
import type { GraphNode } from '../../../../graph/graph';
import { SymbolFlag, toSites, type Site } from '../../../../graph/model';
import { perGraph } from '../../../../graph/per-graph';
import { subclassesOf } from '../../../symbols/relations';
import { compareNodes, hasFlag, isCallable, isTestCode } from '../../../symbols/symbols';
import { callsAt } from '../../program/handlers';
import type { Program } from '../../program/program';
import { isClass } from '../../program/relatives';
import { originsOfBases } from '../outside/names';
import type { Search } from '../search';
import type { State } from '../state';
import { assign } from '../symbols';
import { namesOf } from '../trace/origins';
import { quoted } from '../wording';

const flat = (name: string): string => canonicalKey(name).replaceAll('.', '');

const candidateClasses = new WeakMap<Program, GraphNode[]>();

/** The classes of the files that name a base of settings classes, with their subclasses. */
function candidatesIn(program: Program): GraphNode[] {
  return remember(candidateClasses, program, () => {
    const { snapshot, graph } = program;
    const paths = snapshot
      .paths()
      .filter((path) => program.libraryOf(path)?.mayHaveSettingsClass(() => snapshot.text(path)));
    const classes = paths.flatMap((path) => graph.nodesIn(path).filter(isClass));
    return [...new Set(classes.flatMap((type) => [type, ...subclassesOf(type).keys()]))].sort(compareNodes);
  });
}

/** Starts at the fields of settings classes that are filled from the variable or, without one, at all their fields. */
export function startAtSettingsClasses(search: Search, variable: string | undefined): void {
  const { program } = search;
  search.begin(() => {
    for (const type of candidatesIn(program)) {
      const unit = isTestCode(type) && !search.isAboutTests ? undefined : program.unit(type.file.path);
      if (!unit || !namesOf(originsOfBases(search, type, 'base')).some(unit.library.isSettingsClass)) continue;
      const family = [...program.relatives.family(type)];
      const fields = family.flatMap(({ children }) => children.filter(({ symbol }) => symbol.kind === 'field'));
      const source = family.map((each) => sourceOf(program, each)).join('\n');
      for (const field of fields) {
        const fit = variable === undefined ? 'certain' : fitOf(variable, field.symbol.name, source);
        const home = fit && program.unit(field.file.path);
        if (!home) continue;
        const at = home.offsetOf(field.symbol);
        const origin = search.origin(home, at, `fills ${quoted(field)} from the environment`);
        const start =
          fit === 'certain' ? origin : search.guess(origin, at, `${quoted(field)} may be filled from ${variable}`);
        search.findings.hasStarted ||= fit === 'certain';
        assign(search, start, field, fit === 'certain' ? PLAIN : WHOLE, false);
        toValidators(search, start, field, family);
        const reason = `if ${quoted(type)} fails to validate, its error may quote the variables that it read`;
        search.arrive(search.guess(start, at, reason), 'io:log');
      }
    }
  });
}

function sourceOf({ snapshot }: Program, { symbol }: GraphNode): string {
  return (snapshot.text(symbol.file) ?? '')
    .split('\n')
    .slice(symbol.startLine - 1, symbol.endLine)
    .join('\n');
}

/** A class may put a prefix before its fields' names, give a field another name, or fill the parts of one. */
function fitOf(variable: string, field: string, source: string): 'certain' | 'possible' | undefined {
  const [wanted, name, text] = [variable.toLowerCase(), field.toLowerCase(), source.toLowerCase()];
  if (wanted === name) return /prefix|alias/.test(text) ? 'possible' : 'certain';
  if (wanted.endsWith(name)) {
    const prefix = wanted.slice(0, -name.length);
    if (text.includes(`"${prefix}"`) || text.includes(`'${prefix}'`)) return 'certain';
  }
  const isNamed = text.includes(`"${wanted}"`) || text.includes(`'${wanted}'`);
  // A prefix can also be given where the class is constructed.
  const isPart = wanted.endsWith(`_${name}`) || (/prefix|delimiter/.test(text) && wanted.includes(name));
  return isPart || (isNamed && text.includes('alias')) ? 'possible' : undefined;
}

/** A decorated method that names the field, or names none, may be given its value. */
function toValidators(search: Search, start: State, field: GraphNode, family: readonly GraphNode[]): void {
  const { program, root } = search;
  const members = family.flatMap(({ children }) => children);
  for (const method of members.filter((each) => isCallable(each) && hasFlag(each, SymbolFlag.Annotated))) {
    const { file, line, startLine } = method.symbol;
    const words = new Set(
      sourceOf(program, method)
        .split('\n', line - startLine)
        .join(' ')
        .match(/\w+/g),
    );
    if (
      !words.has(field.symbol.name) &&
      members.some(({ symbol }) => symbol.kind === 'field' && words.has(symbol.name))
    )
      continue;
    const guess = search.guessWith(start, {
      file,
      line,
      reason: `${quoted(method)} may be given ${quoted(field)} to check`,
    });
    for (const { unit, parameters } of program.routinesOf(method)) {
      if (parameters.length) search.arrive(guess, method.symbol.id);
      for (const { value } of parameters) search.go(search.after(guess, unit, root), value, WHOLE);
    }
  }
}

/** Code that asks for a key of the settings. */
interface Reader extends SettingKey {
  holder: GraphNode;
  /** Undefined for a field that is bound from afar. */
  site: Site | undefined;
}

const readersIn = perGraph((graph): Reader[] =>
  graph
    .files()
    .flatMap((file) => {
      const table = file.rowsIn('setting');
      return Array.from({ length: table.count }, (_, row) => table.joinRowAt(row)).flatMap(
        ({ role, from, target, key, position }) => {
          const holder = role === 'requests' && graph.node(target || from);
          const [site] = !target || target === from ? toSites(table.sitesAt([position])) : [];
          return holder ? { ...(JSON.parse(key) as SettingKey), holder, site } : [];
        },
      );
    })
    .sort((a, b) => compareNodes(a.holder, b.holder)),
);

/** An environment variable overrides the key of its name: `DB_PASSWORD` and `Db__Password` are both `db.password`. */
export function startAtSettingReaders(search: Search, variable: string | undefined): void {
  const wanted = variable === undefined ? undefined : flat(variable);
  for (const reader of readersIn(search.program.graph)) {
    const name = reader.name.replaceAll('.', '');
    const isExact = wanted === undefined || wanted === name;
    const mayFit = (reader.isSection || name.includes(HOLE)) && wanted?.startsWith(name.split(HOLE)[0]!);
    if (isExact || mayFit) startAtReader(search, reader, isExact && !reader.isLikely);
  }
}

/** A key of a settings file is the source. */
export function startAtSettingKey(search: Search, key: GraphNode): void {
  for (const { from, channel, sites, confidence } of key.incoming.toSorted((a, b) => compareNodes(a.from, b.from))) {
    if (channel !== 'setting') continue;
    for (const site of toSites(sites)) startAtReader(search, { holder: from, site }, confidence === 'exact');
  }
}

function startAtReader(
  search: Search,
  { holder, site = holder.symbol }: Pick<Reader, 'holder' | 'site'>,
  isCertain: boolean,
): void {
  search.begin(() => {
    const unit = search.program.unit(holder.file.path);
    if (!unit) return;
    const at = unit.offsetOf(site);
    const origin = search.origin(unit, at, 'is read from the settings');
    const start = isCertain ? origin : search.guess(origin, at, 'this setting may be the one that is meant');
    const calls = callsAt(unit, site);
    for (const { to } of calls) search.go(start, to, PLAIN);
    if (calls.length) return;
    const routines = unit.routinesOf(holder).filter(({ parameters }) => parameters.length);
    if (!isCallable(holder) || holder.symbol.kind === 'property') {
      search.findings.hasStarted ||= isCertain;
      return assign(search, start, holder, PLAIN, false);
    }
    // An annotation stands before its parameter, or before a setter.
    const parameter = routines.flatMap(({ parameters }) => parameters).find((each) => each.at >= at);
    if (!parameter)
      return search.gapAt(start, 'outside', at, 'it is a setting that is read here, in a way that is not followed');
    search.arrive(start, holder.symbol.id);
    search.go(start, parameter.value, PLAIN);
  });
}
