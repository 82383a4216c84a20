import type { Effects, Library } from '../schema';

/** What each method of a repository gives, and the shapes of its arguments. */
const METHODS: [names: string, gives: string | undefined, shapes: string[]][] = [
  ['find', 'Promise<Array<_>>', ['options']],
  ['findBy', 'Promise<Array<_>>', ['filter']],
  ['findOne findOneOrFail', 'Promise<_>', ['options']],
  ['findOneBy findOneByOrFail', 'Promise<_>', ['filter']],
  ['findAndCount', 'Promise<pair<Array<_>>>', ['options']],
  ['findAndCountBy', 'Promise<pair<Array<_>>>', ['filter']],
  ['count exists exist', undefined, ['options']],
  ['countBy existsBy delete softDelete restore', undefined, ['filter']],
  ['update', undefined, ['filter', 'filter']],
  ['increment decrement', undefined, ['filter', 'name']],
  ['insert upsert', undefined, ['values']],
  ['create', '_', ['values']],
  ['preload', 'Promise<_>', ['values']],
  ['save', 'Promise<_>', ['values']],
  ['createQueryBuilder', 'builder<_>', []],
];

/** An entity manager has the same methods, with the entity's class before their arguments. */
function effectsOf([names, gives, shapes]: (typeof METHODS)[number], source: 'subject' | 'arg0'): Effects {
  const first = source === 'arg0' ? 1 : 0;
  const reads = Object.fromEntries(shapes.map((shape, position) => [`arg${first + position}`, shape]));
  return {
    ...(gives && { gives: gives.replace('_', source) }),
    ...(names === 'create' && source === 'subject' && { runs: ['new'] }),
    names: { in: source, reads },
  };
}

const methods = Object.fromEntries(METHODS.map((method) => [method[0], effectsOf(method, 'subject')]));

export const typeorm: Library = {
  name: 'typeorm',
  separator: '.',
  knownBases: { 'typeorm.BaseEntity': [] },
  shapes: {
    options: { keys: { 'where order': 'filter', 'select relations': 'selection' } },
    filter: { fields: 'filter' },
    selection: { fields: 'selection', texts: 'field' },
    /** Properties that are no columns are left out without an error. */
    values: { fields: 'values', anyMember: true, isLenient: true },
  },
  types: {
    repository: { methods: { ...methods, extend: { gives: 'receiver', mixes: ['arg0'] } } },
    entity: { classesOf: 'typeorm.BaseEntity', methods },
    builder: {
      methods: {
        [`where andWhere orWhere orderBy addOrderBy groupBy having select addSelect skip take limit offset setParameter
          setParameters withDeleted leftJoin innerJoin leftJoinAndSelect innerJoinAndSelect cache distinct setLock clone`]:
          { gives: 'receiver' },
        'getOne getOneOrFail': { gives: 'Promise<subject>' },
        getMany: { gives: 'Promise<Array<subject>>' },
        getManyAndCount: { gives: 'Promise<pair<Array<subject>>>' },
      },
    },
  },
  rules: [
    { type: 'typeorm.{,Tree,Mongo}Repository', gives: 'repository<type0>' },
    { type: 'typeorm.SelectQueryBuilder', gives: 'builder<type0>' },
    { type: 'typeorm.Relation', gives: 'type0' },
    { call: '{typeorm{,.*},?}.get{,Tree,Mongo}Repository', gives: 'repository<arg0>' },
    { call: 'typeorm.{ManyToOne,OneToMany,OneToOne,ManyToMany}', passes: 'arg0' },
    ...METHODS.map((method) => ({
      call: `typeorm.{EntityManager(),getManager(),*.manager}.${method[0].includes(' ') ? `{${method[0].replaceAll(' ', ',')}}` : method[0]}`,
      ...effectsOf(method, 'arg0'),
    })),
  ],
};
