// The tools that say what a symbol or a change reaches.
import type { Broken, Change } from '../analysis/changes/model';
import {
  kindInWords,
  mainChanges,
  nothingChanged,
  scopeNotes,
  ownedFiles,
  OWNERS_HEADING,
} from '../analysis/changes/wording';
import { groupBy } from '../common/collections';
import { impactOf } from '../analysis/impact/impact';
import type { Impact, TestSelection } from '../analysis/impact/model';
import { summarize } from '../analysis/symbols/symbols';
import { resolveSeeds } from '../analysis/targets/targets';
import { counted, filesReached, MAY_BE_USED_UNSEEN, WIDENED } from '../analysis/wording';
import { brokenVerdict, hasRadius, UNCHECKED_HEADING, UNTESTED_HEADING } from '../prompts/caveats';
import { oneLine } from '../prompts/fence';
import type { QueryContext } from '../engine/context';
import { changeOrigin } from '../engine/queries/changes';
import { tests } from '../engine/queries/impact';
import { changeIn, originIn, type Input } from './input';
import type { Report, Section } from './report';
import {
  code,
  gapLine,
  gapSection,
  hiddenLines,
  listSection,
  nodeSection,
  placeRows,
  placeText,
  radiusLine,
  reasonSection,
  routeLines,
  routeSection,
  symbolSection,
  testSections,
  usageLines,
  useSection,
} from './sections';

/** Targets are listed only to show how the input was understood, and a folder can resolve to hundreds. */
const MAX_TARGETS = 10;

function fartherSection(impact: Impact): Section {
  const nodes = impact.nodes.filter(({ direction, depth }) => direction === 'dependent' && depth > 1);
  return nodeSection('Farther dependents', impact, nodes, 0.05);
}

export function impactReport({ snapshot }: QueryContext, input: Input): Report {
  const { targets = [], direction = 'dependents', depth, possible } = input;
  const seeds = resolveSeeds(snapshot, targets);
  const impact = impactOf(snapshot, seeds, { direction, depth, possible });
  const { gaps, importSites } = impact;
  const isSeed = new Set(seeds);
  const named = seeds.filter(({ parent }) => !parent || !isSeed.has(parent)).map(summarize);
  const unseen = impact.radius.open ? [`${MAY_BE_USED_UNSEEN} Check the first gap below.`] : [];
  const lead = [
    radiusLine(impact.radius),
    ...usageLines(impact.radius),
    ...routeLines(impact),
    ...unseen,
    gapLine(gaps),
    ...hiddenLines(impact),
  ];
  const dependents: Section[] = [];
  if (direction !== 'dependencies') {
    const uses = useSection(snapshot, seeds, impact, 0.45);
    const imports = placeRows(importSites);
    const importCount = imports.reduce((sum, { weight = 1 }) => sum + weight, 0);
    dependents.push(
      uses,
      routeSection(impact, 0.05),
      { heading: `Imported or re-exported at (${importCount})`, forms: [imports], share: 0.05 },
      ...testSections(impact, 0.08),
      fartherSection(impact),
    );
    if (!uses.forms[0]!.length && !importCount && !impact.radius.open && !impact.radius.entries) {
      const none = `No dependents${seeds.length > 1 ? ' outside the targets' : ''}`;
      lead.push(gaps.length ? `${none} were found, but the gaps may hide some.` : `${none}.`);
    }
  }
  const dependencies = impact.nodes.filter((node) => node.direction === 'dependency');
  if (direction !== 'dependents' && !dependencies.length) lead.push('No dependencies were found in the workspace.');
  const [uses, ...others] = dependents;
  return {
    lead,
    sections: [
      symbolSection(
        named.length > MAX_TARGETS ? `First of ${named.length} targets` : 'Targets',
        named.slice(0, MAX_TARGETS),
        0.1,
      ),
      ...(uses ? [uses] : []),
      gapSection(snapshot, gaps, 0.15),
      ...others,
      nodeSection('Dependencies', impact, dependencies, 0.15),
    ],
  };
}

function changeSection(changes: readonly Change[]): Section {
  const brief = (change: Change): string =>
    `${oneLine(change.id)}: ${kindInWords(change)}, reaches ${filesReached(change.radius)}`;
  const reasoned = ({ id, reasons }: Change): string => `${oneLine(id)}: ${reasons.join('; ')}`;
  const rich = (change: Change): string => {
    if (change.change === 'moved') return `${reasoned(change)}; was ${code(change.before ?? '')}`;
    if (change.change !== 'signature' && !change.renumbered) return reasoned(change);
    return `${reasoned(change)}; was: ${code(change.before ?? '')}; now: ${code(change.after ?? '')}`;
  };
  const forms = [rich, reasoned, brief].map((form) => changes.map((change) => ({ text: form(change) })));
  return { heading: `Changed symbols, riskiest first (${changes.length})`, forms, share: 0.15 };
}

function brokenSection(broken: readonly Broken[]): Section {
  const rows = [...groupBy(broken, ({ reason }) => oneLine(reason))].flatMap(([reason, uses]) =>
    placeRows(uses, reason),
  );
  return { heading: `Broken uses (${broken.length})`, forms: [rows], share: 0.22 };
}

export async function diffReport(context: QueryContext, input: Input): Promise<Report> {
  const origin = await changeOrigin(context, changeIn(input));
  const { snapshot, seeds } = origin;
  const review = origin.review({ depth: input.depth });
  const { broken, unchecked, gaps, description } = review;
  const verdict = [
    review.changes.length
      ? `Compared ${code(description)}.`
      : nothingChanged({ ...review, description: code(description) }),
    ...(hasRadius(review) ? [`${radiusLine(review.radius)} ${review.advice}`] : []),
    ...routeLines(review),
    ...(review.changes.length || broken.length || unchecked.length ? [brokenVerdict(review)] : []),
  ];
  const untested = review.untested.map((caller) => ({ text: `${placeText(caller)} ${code(caller.label)}` }));
  const owners = review.owners.map((owner) => ({ text: `${code(owner.owner)}: ${ownedFiles(owner)}` }));
  return {
    lead: [
      ...verdict,
      gapLine(gaps),
      ...(review.ownersProblem ? [code(review.ownersProblem.reason)] : []),
      ...scopeNotes(review).map(code),
      ...hiddenLines(review),
    ],
    sections: [
      brokenSection(broken),
      reasonSection(UNCHECKED_HEADING, unchecked, 0.08),
      changeSection(mainChanges(review)),
      useSection(snapshot, seeds, review, 0.2),
      gapSection(snapshot, gaps, 0.12),
      routeSection(review, 0.05),
      ...testSections(review, 0.1),
      listSection(UNTESTED_HEADING, untested, 0.05),
      listSection(OWNERS_HEADING, owners, 0.03),
      fartherSection(review),
    ],
  };
}

function testsVerdict({ testFiles, widened, gaps }: TestSelection, subject: string): string {
  const count = counted(testFiles.length, 'test file');
  if (testFiles.length && widened.length) return `${count} to run. ${WIDENED}, so some may not execute ${subject}.`;
  if (testFiles.length) return `${count} to run: each may execute ${subject}.`;
  return gaps.length || widened.length
    ? `Which tests execute ${subject} is unknown: none was found, but the gaps may hide some.`
    : `No test was found that can execute ${subject}.`;
}

export async function testsReport(context: QueryContext, input: Input): Promise<Report> {
  const asked = originIn(input);
  const selection = await tests(context, { ...asked, safe: input.safe });
  const { gaps } = selection;
  // The tests of a commit are in the graph of that commit. The change has been analysed by now, so this is quick.
  const { snapshot } = 'change' in asked ? await changeOrigin(context, asked.change) : context;
  const cases = (input.cases ? selection.tests : []).map((id) => {
    const { file, label, line } = summarize(snapshot.graph.node(id)!);
    return { group: oneLine(file), text: `${line} ${code(label)}` };
  });
  return {
    lead: [testsVerdict(selection, 'change' in asked ? 'the change' : 'this'), gapLine(gaps)],
    sections: [...testSections(selection, 0.5), gapSection(snapshot, gaps, 0.2), listSection('Test cases', cases, 0.3)],
  };
}
