// The share of a corpus's functions in each tier, beside the share that imports alone would call systemic.
//   npm run bench -- tiers [corpus...]
import { printTable, withEngine } from '../support.mjs';

const corpora = process.argv.length > 2 ? process.argv.slice(2) : ['theia', 'django'];
const table = [['Corpus', 'Functions', 'Tier 1', 'Tier 2', 'Tier 3', 'Tier 3 by imports alone']];
for (const corpus of corpora) {
  await withEngine(corpus, async (engine) => {
    const { ranked } = await engine.ask('rank', { targets: ['.'] });
    const { tiers } = await engine.ask('settings', {});
    const importers = new Map();
    for (const { id, file } of ranked) {
      if (importers.has(file)) continue;
      importers.set(file, (await engine.ask('impact', { targets: [id], depth: 1 })).radius.importers);
    }
    const share = (isCounted) => `${((100 * ranked.filter(isCounted).length) / ranked.length).toFixed(1)}%`;
    const byTier = [1, 2, 3].map((tier) => share((each) => each.tier === tier));
    table.push([corpus, ranked.length, ...byTier, share(({ file }) => importers.get(file) >= tiers.systemic)]);
  });
}
printTable(table);
