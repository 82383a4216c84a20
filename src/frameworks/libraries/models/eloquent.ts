// Eloquent's models, queries and factories. ../hooks/eloquent.ts finds relations, scopes and accessors by their names.
import type { Library, TypeRules } from '../schema';

const ELOQUENT = 'Illuminate.Database.Eloquent';
const MODELS = `{${ELOQUENT}.{Model,Relations.{,Morph}Pivot},Illuminate.Foundation.Auth.User}`;
export const TO_ONE = 'hasOne hasOneThrough morphOne belongsTo';
export const TO_MANY = 'hasMany hasManyThrough morphMany belongsToMany morphToMany morphedByMany';

const NARROWS = `where orWhere whereNot orWhereNot whereIn orWhereIn whereNotIn whereNull orWhereNull whereNotNull whereBetween
  whereDate whereColumn whereRaw orWhereRaw whereLike whereExists whereNotExists whereKey whereKeyNot whereBelongsTo
  whereJsonContains select addSelect selectRaw distinct join leftJoin rightJoin joinSub groupBy having orderBy orderByDesc
  orderByRaw reorder inRandomOrder latest oldest limit take skip offset forPage lockForUpdate sharedLock when unless tap
  withTrashed onlyTrashed withoutTrashed withoutGlobalScope withoutGlobalScopes without clone withPivot withTimestamps
  wherePivot orderByPivot using as withDefault`;
const NAMES_RELATIONS = { reads: { arg0: 'relations' } };

/** A model passes what it lacks on to a new query, so its class and its instances have these too. */
const QUERIES: TypeRules['methods'] = {
  [NARROWS]: { gives: 'query<receiver>', passes: 'query<receiver>', passesLater: 'query<receiver>' },
  'query newQuery newModelQuery getQuery on scopes': { gives: 'query<receiver>' },
  'with withOnly withCount withExists withSum withAvg withMin withMax has orHas doesntHave whereHas orWhereHas whereDoesntHave withWhereHas whereRelation':
    { gives: 'query<receiver>', names: NAMES_RELATIONS },
  'find findOrFail findOr findSole first firstOrFail firstOr firstWhere sole': { gives: 'subject' },
  'create createQuietly forceCreate make findOrNew firstOrNew firstOrCreate createOrFirst updateOrCreate': {
    gives: 'subject',
    runs: ['new'],
  },
  'get all findMany cursor lazy lazyById paginate simplePaginate cursorPaginate createMany': { gives: 'rows<subject>' },
  'each eachById': { passes: 'subject' },
  'chunk chunkById': { passes: 'rows<subject>', passesLater: 'rows<subject>' },
};

export const eloquent: Library = {
  name: 'eloquent',
  separator: '.',
  shapes: { relations: { texts: 'field', fields: true, anyMember: true, isLenient: true } },
  types: {
    model: {
      instancesOf: MODELS,
      classesOf: MODELS,
      methods: {
        ...QUERIES,
        [`${TO_ONE} ${TO_MANY}`]: { gives: 'query<arg0>' },
        'load loadMissing loadCount': { gives: 'subject', names: NAMES_RELATIONS },
        'fresh refresh fill forceFill replicate setRelation makeHidden makeVisible': { gives: 'subject' },
        factory: { gives: 'factory<subject>' },
      },
    },
    /** A builder or a relation. */
    query: { extendedAs: `${ELOQUENT}.Builder`, methods: QUERIES },
    /** What the name of a scope stands for. */
    scope: { called: { gives: 'query<receiver>' } },
    /** A collection or a page of models. */
    rows: {
      element: 'subject',
      methods: {
        'first firstOrFail firstWhere last find get pop shift random sole': { gives: 'subject', passes: 'subject' },
        'filter reject each sort sortBy sortByDesc unique keyBy where whereIn values reverse slice take skip merge concat push load loadMissing getCollection appends withQueryString':
          { gives: 'receiver', passes: 'subject' },
        'all items': { gives: '_array<subject>' },
        'map flatMap mapWithKeys transform through groupBy contains every some sum': {
          gives: '$unknown',
          passes: 'subject',
        },
      },
    },
    factory: {
      methods: {
        'state for has hasAttached recycle sequence afterMaking afterCreating': { gives: 'receiver' },
        'count times': { gives: 'factories<subject>' },
        'create createQuietly createOne make makeOne': { gives: '$made' },
        'createMany makeMany': { gives: 'rows<subject>' },
      },
    },
    factories: { inherits: 'factory', methods: { 'create createQuietly make': { gives: 'rows<subject>' } } },
  },
  rules: [
    {
      type: `${ELOQUENT}.{Builder,Relations.{Relation,{Has,Morph}{One,Many},Has{One,Many}Through,BelongsTo,{BelongsTo,MorphTo}Many}}`,
      gives: 'query<type0|$related|$unknown>',
    },
    { type: `{${ELOQUENT},Illuminate.Support}.Collection`, gives: 'rows<type1|type0|$unknown>' },
  ],
};
