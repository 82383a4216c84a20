// What a change to a model, a schema or a setting breaks and reaches.
import assert from 'node:assert/strict';
import { parseFiles, TestProject, type Files } from '../support/project';

/** Each edit replaces a text in a file, or with an empty text adds to it. */
async function review(files: Files, ...edits: [path: string, from: string, to: string][]) {
  const texts = parseFiles(files) as Record<string, string>;
  const project = new TestProject(texts, { git: true });
  for (const [path, from, to] of edits) {
    assert.ok(!from || texts[path].includes(from), from);
    texts[path] = from ? texts[path].replace(from, to) : (texts[path] ?? '') + to;
    project.write({ [path]: texts[path] });
  }
  const answer = await project.engine.ask('diff', { change: { kind: 'workTree' } });
  return { ...answer, places: [...new Set(answer.broken.map(({ file, line }) => `${file}:${line}`))] };
}

describe('a field of a Django model that is renamed', () => {
  const desk = (code: string, base = 'models.Model') => ({
    'desk/__init__.py': '',
    'desk/models.py': `from django.db import models
from other.models import TimeModel
class Card(models.Model):
    days = models.IntegerField()
class Loan(${base}):
    card = models.ForeignKey(Card, models.CASCADE, related_name="loans")
    days = models.IntegerField(default=0)
`,
    'desk/jobs.py': `from django.db.models import F, Q\nfrom desk.models import Card, Loan\ndef job(loan: Loan):\n    ${code}\n`,
  });
  const RENAME = [
    'desk/models.py',
    'days = models.IntegerField(default=0)',
    'out = models.IntegerField(db_column="days")',
  ] as [string, string, string];

  for (const code of [
    'Loan.objects.filter(Q(pk=1) | Q(days__gt=1))',
    'Card.objects.order_by("-loans__days")',
    'Loan.objects.update(card=F("days"))',
    'loan.save(update_fields=["days"])',
    'Loan(days=1)',
    'return loan.days',
  ])
    it(`breaks ${code}`, async () => assert.deepEqual((await review(desk(code), RENAME)).places, ['desk/jobs.py:4']));

  for (const code of [
    'Loan.objects.filter(card__days=1)',
    'options = {"days": 1}; options.pop("days"); Loan.objects.filter(**options)',
    'getattr(loan, "days", 0)',
    'loan.days = 1; return loan.days',
  ])
    it(`does not break ${code}`, async () => assert.deepEqual((await review(desk(code), RENAME)).places, []));

  it('breaks nothing where an annotation, a base or a subclass may supply the name', async () => {
    const code = 'Loan.objects.filter(days=1)';
    const annotated = ['desk/more.py', '', 'def more(rows):\n    return rows.annotate(days=1)\n'] as typeof RENAME;
    const subclass = ['desk/models.py', '', 'class Long(Loan):\n    days = models.IntegerField()\n'] as typeof RENAME;
    assert.deepEqual((await review(desk(code), RENAME, annotated)).places, []);
    assert.deepEqual((await review(desk(code), RENAME, subclass)).places, []);
    assert.deepEqual((await review(desk(code, 'TimeModel'), RENAME)).places, []);
  });

  it('breaks the fields of a serializer whose base has type arguments', async () => {
    const serializer = `from rest_framework.serializers import ModelSerializer
from desk.models import Loan
class LoanSerializer(ModelSerializer[Loan]):
    class Meta:
        model = Loan
        fields = ["days"]
`;
    const { places } = await review({ ...desk('pass'), 'desk/api.py': serializer }, RENAME);
    assert.deepEqual(places, ['desk/api.py:6']);
  });

  it('breaks a lookup and no attribute if a property takes its place', async () => {
    const property = ['desk/models.py', '', '    @property\n    def days(self): ...\n'] as typeof RENAME;
    const { places } = await review(desk('loan.days\n    Loan.objects.filter(days=1)'), RENAME, property);
    assert.deepEqual(places, ['desk/jobs.py:5']);
  });

  it('leaves a gap at a lookup on a query set that is not known', async () => {
    const files = {
      ...desk('pass'),
      'desk/more.py': 'from desk import models\ndef more(rows):\n    return rows.filter(days__gt=1)\n',
    };
    const { places, gaps } = await review(files, RENAME);
    assert.deepEqual([places, gaps.some(({ file, line }) => file === 'desk/more.py' && line === 3)], [[], true]);
  });

  it('breaks no migration, which describes the past', async () => {
    const migration = 'def fill(apps, editor):\n    apps.get_model("desk", "Loan").objects.filter(days=1)\n';
    assert.deepEqual((await review({ ...desk('pass'), 'desk/migrations/0002.py': migration }, RENAME)).places, []);
  });

  it('breaks a lookup by the name of the far end of a relation', async () => {
    const { places } = await review(desk('Card.objects.filter(loans=1)'), ['desk/models.py', '"loans"', '"lent"']);
    assert.deepEqual(places, ['desk/jobs.py:4']);
  });
});

describe("Django's settings", () => {
  const TOWN = `
    -- pytest.ini --
    [pytest]
    DJANGO_SETTINGS_MODULE = town.settings
    -- town/__init__.py --
    -- town/settings.py --
    DAYS = 21
    TIME_ZONE = "UTC"
    MIDDLEWARE = ["town.layers.Stamp"]
    SCHEDULE = {"task": "town.layers.sweep"}
    -- town/layers.py --
    from django.conf import settings
    class Stamp: ...
    def sweep():
        return settings.DAYS
  `;

  it('reach their readers, and stay open', async () => {
    const days = await review(TOWN, ['town/settings.py', '21', '14']);
    assert.ok(days.nodes.some(({ id }) => id === 'town/layers.py#sweep'));
    const zone = await review(TOWN, ['town/settings.py', 'UTC', 'CET']);
    assert.deepEqual([zone.radius.files, zone.radius.open], [0, true]);
  });

  it('are broken by a dotted path that is left behind, unless something takes that name', async () => {
    assert.deepEqual((await review(TOWN, ['town/layers.py', 'Stamp', 'Mark'])).places, ['town/settings.py:3']);
    const named = await review(TOWN, ['town/layers.py', 'def sweep', '@task(name="town.layers.sweep")\ndef clean']);
    assert.deepEqual(named.places, []);
  });
});

describe("a change to Prisma's schema", () => {
  const BIKES = `
    -- schema.prisma --
    model Bike {
      id Int @id
      colour String
    }
    model Helmet {
      id Int @id
    }
    -- stock.ts --
    import { PrismaClient } from '@prisma/client';
    const db = new PrismaClient();
    export const red = () => db.bike.count({ where: { colour: 'red' } });
    export const shown = async () => (await db.bike.findFirst()).colour;
    export const add = () => db.helmet.create({ data: { id: 1 } });
  `;

  it('breaks the queries and reads of a field or a model that is gone', async () => {
    assert.deepEqual((await review(BIKES, ['schema.prisma', 'colour', 'paint'])).places, ['stock.ts:3', 'stock.ts:4']);
    assert.deepEqual((await review(BIKES, ['schema.prisma', 'Helmet', 'Hat'])).places, ['stock.ts:5']);
  });

  it('reaches the code that creates rows when a field is added', async () => {
    const { nodes } = await review(BIKES, ['schema.prisma', 'Helmet {', 'Helmet {\n  size Int']);
    assert.deepEqual(
      nodes.filter(({ file }) => file === 'stock.ts').map(({ id }) => id),
      ['stock.ts#add'],
    );
  });

  it('reaches the files that import the client when it lies outside the models', async () => {
    const { nodes } = await review(BIKES, ['schema.prisma', '', 'datasource db {\n  provider = "sqlite"\n}\n']);
    assert.ok(nodes.some(({ file }) => file === 'stock.ts'));
  });

  it('is none if only layout and comments differ', async () => {
    assert.deepEqual(
      (await review(BIKES, ['schema.prisma', 'colour String', 'colour   String // of the frame'])).changes,
      [],
    );
  });

  it('breaks nothing for certain while a line cannot be read', async () => {
    const { places, unchecked } = await review(BIKES, ['schema.prisma', 'colour String', 'colour']);
    assert.deepEqual([places, unchecked.length > 0], [[], true]);
  });
});

describe('a field of an entity of Spring Data that is renamed', () => {
  const shelf = (method: string, annotation = '') => ({
    'Book.java': `${annotation} class Book { String title; String titleIndex; }`,
    'Books.java': `import org.springframework.data.jpa.repository.*;
interface Books extends JpaRepository<Book, Long> {
  ${method}
}`,
  });
  const placesAfterRename = async (files: Files) =>
    (await review(files, ['Book.java', 'titleIndex', 'sortKey'])).places;

  it('breaks a derived query and JPQL', async () => {
    for (const method of ['Book findByTitleIndex(String a);', '@Query("from Book b order by b.titleIndex") Book f();'])
      assert.deepEqual(await placesAfterRename(shelf(method)), ['Books.java:3']);
  });

  it('breaks neither SQL nor a method that a named query may implement', async () => {
    const native = '@Query(value = "select b.titleIndex from book b", nativeQuery = true) Book f();';
    assert.deepEqual(await placesAfterRename(shelf(native)), []);
    assert.deepEqual(await placesAfterRename(shelf('Book findByTitleIndex();', '@NamedQuery(name = "a")')), []);
  });
});
