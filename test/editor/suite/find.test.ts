import { putCursor, run, runFromPalette, seeRowOpen, seeRows, type, workbench } from './support';

const RESULTS = 'Search Results';

describe('Find', () => {
  it('lists callers, and follows edits', async () => {
    await putCursor('src/money.ts', 'round');
    await runFromPalette('findCallers');
    await seeRows(RESULTS, ['format', 'withTax']);
    await type('src/money.ts', "'💰 ' + round(amount)", 'String(amount)');
    await seeRows(RESULTS, ['withTax']);
  });

  it('lists callees', async () => {
    await run('findCallees', 'src/tax.ts#withTax');
    await seeRows(RESULTS, ['round']);
  });

  it('lists importers', async () => {
    await run('findImporters', 'src/cart.ts');
    await seeRows(RESULTS, ['checkout.ts', 'server.ts']);
  });

  it('lists implementations', async () => {
    await run('findImplementations', 'src/priced.ts#Priced.total');
    await seeRows(RESULTS, ['Cart.total']);
  });

  it('lists tests under their files', async () => {
    await run('findTests', 'src/money.ts#round');
    await seeRows(RESULTS, ['tax.test.ts', 'adds a fifth']);
    await seeRowOpen('adds a fifth', 'test/tax.test.ts', 5);
  });

  it('says "none" only when there is no gap', async () => {
    await run('findCallers', 'src/server.ts#handleOrder');
    await workbench.view(RESULTS).getByText('No callers.').waitFor();
    await type('billing/ledger.py', 'Ledger().settle()', '0');
    await run('findCallers', 'billing/ledger.py#Ledger.settle');
    await workbench.view(RESULTS).getByText('No caller was found, but the gaps may hide one.').waitFor();
    await runFromPalette('closeResults');
    await workbench.view(RESULTS).waitFor({ state: 'hidden' });
  });
});
