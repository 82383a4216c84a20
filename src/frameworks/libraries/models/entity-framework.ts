// Entity Framework. A `DbSet<T>` is taken for the `IQueryable<T>` that it is, so LINQ's own methods need no rules.
import { extensions, types } from '../../models/csharp/names';
import type { Library } from '../schema';

const QUERY = 'IQueryable`1<element>';
const task = (result: string): string => `Task\`1<${result}>`;
/** A name that the class lacks is that of a shadow property. */
const SHADOW = { reads: { 'arg0...': 'shadow' } };

export const entityFramework: Library = {
  name: 'entity-framework',
  separator: '.',
  shapes: { shadow: { texts: 'field', anyMember: true, isLenient: true } },
  types: {
    entity: {
      methods: {
        'HasKey HasAlternateKey HasIndex Ignore Property PrimitiveCollection Navigation HasQueryFilter HasDiscriminator ComplexProperty':
          { passes: 'subject', names: SHADOW },
        'ToTable ToView HasNoKey HasComment HasBaseType': { gives: 'receiver' },
        HasOne: { gives: 'reference<subject>', passes: 'subject' },
        HasMany: { gives: 'collection<selected>', passes: 'subject' },
        'OwnsOne OwnsMany': { passes: 'subject', passesLater: 'entity<selected>' },
      },
    },
    /** A relation, about the class that has its foreign key. */
    reference: {
      methods: {
        'WithMany WithOne': { gives: 'receiver', passes: 'selectedBefore' },
        HasForeignKey: { gives: 'receiver', passes: 'type0|subject', names: { ...SHADOW, in: 'type0|subject' } },
        'IsRequired OnDelete': { gives: 'receiver' },
      },
    },
    collection: { inherits: 'reference', methods: { 'WithMany WithOne': { gives: 'receiver', passes: 'subject' } } },
    entry: {
      properties: { Entity: 'subject' },
      methods: { 'Reference Collection Property': { passes: 'subject', names: SHADOW } },
    },
  },
  rules: [
    { type: types('DbSet'), gives: 'IQueryable`1<type0>' },
    { type: types('EntityTypeBuilder'), gives: 'entity<type0>' },
    { type: types('EntityEntry'), gives: 'entry<type0>' },
    { call: `${types('ModelBuilder')}().Entity`, gives: 'entity<type0>', passes: 'entity<type0>' },
    { call: `{,${types('DbContext IdentityDbContext')}().}Set`, gives: 'IQueryable`1<type0>' },
    { call: `${types('DbContext IdentityDbContext')}().Entry`, gives: 'entry<arg0>' },
    { call: '*.ChangeTracker.Entries', gives: 'IEnumerable`1<entry<type0>>' },
    { call: `${types('DbSet')}().{Add,Update,Attach,Remove}`, gives: 'entry<element>' },
    { call: `${types('DbSet')}().Find`, gives: 'element' },
    { call: `${types('DbSet')}().AddAsync`, gives: task('entry<element>') },
    { call: extensions('Include'), gives: QUERY, passes: 'element', names: { in: 'element', reads: { arg0: 'name' } } },
    { call: extensions('ThenInclude'), gives: QUERY, passes: 'selectedBefore' },
    {
      call: extensions(`AsNoTracking AsTracking AsNoTrackingWithIdentityResolution AsSplitQuery AsSingleQuery AsQueryable
        AsAsyncEnumerable IgnoreQueryFilters IgnoreAutoIncludes TagWith FromSql FromSqlRaw FromSqlInterpolated`),
      gives: QUERY,
    },
    { call: extensions('ToListAsync ToArrayAsync ToHashSetAsync'), gives: task('List`1<element>') },
    {
      call: extensions(
        `FirstAsync FirstOrDefaultAsync SingleAsync SingleOrDefaultAsync LastAsync LastOrDefaultAsync FindAsync`,
      ),
      gives: task('element'),
      passes: 'element',
    },
    {
      call: extensions(`AnyAsync AllAsync CountAsync LongCountAsync SumAsync MinAsync MaxAsync AverageAsync ToDictionaryAsync
        ForEachAsync`),
      passes: 'element',
    },
  ],
};
