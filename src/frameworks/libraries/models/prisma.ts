import type { Library } from '../schema';

const QUERY = { reads: { arg0: 'query' } };
const ONE = { gives: 'Promise<subject>', names: QUERY };
const MANY = { gives: 'Promise<Array<subject>>', names: QUERY };

export const prisma: Library = {
  name: 'prisma',
  supplies: { '$extends defineExtension': 'arg0' },
  shapes: {
    query: {
      keys: {
        'where cursor orderBy having': 'filter',
        'select include omit _count _sum _avg _min _max': 'selection',
        'data create update': 'data',
        'distinct by': 'name',
      },
    },
    filter: {
      keys: { 'AND OR NOT some every none is isNot _count _sum _avg _min _max': 'filter' },
      fields: 'filter',
    },
    selection: { keys: { _count: 'query' }, fields: 'query' },
    data: { fields: 'writes' },
    /** What is done to the rows at the other end of a relation. */
    writes: {
      keys: {
        create: 'data',
        'connect disconnect set delete deleteMany': 'filter',
        'createMany connectOrCreate upsert updateMany': 'query',
        update: 'change',
      },
    },
    /** For one related row its data, and for many a filter beside the data. */
    change: { keys: { where: 'filter', data: 'data' }, fields: 'writes' },
  },
  types: {
    /** The generated module. Its subject, and that of the next two, is the files of the schema. */
    module: {
      properties: { PrismaClient: 'client<receiver>', Prisma: 'namespace<receiver>', 'default $Enums': 'receiver' },
    },
    namespace: { properties: { TransactionClient: 'client<receiver>' } },
    client: {
      called: { gives: 'receiver' },
      methods: { '$extends $primary $replica': { gives: 'receiver' }, $transaction: { passes: 'receiver' } },
    },
    /** The member of a client for one model. */
    delegate: {
      methods: {
        'findUnique findUniqueOrThrow findFirst findFirstOrThrow': { ...ONE, isDistinctive: true },
        'update delete': ONE,
        'create upsert': { ...ONE, runs: ['new'] },
        'findMany updateManyAndReturn': { ...MANY, isDistinctive: true },
        groupBy: MANY,
        createManyAndReturn: { ...MANY, runs: ['new'], isDistinctive: true },
        createMany: { names: QUERY, runs: ['new'], isDistinctive: true },
        'updateMany deleteMany': { names: QUERY, isDistinctive: true },
        'count aggregate': { names: QUERY },
      },
    },
    // The generated types of arguments, such as `Prisma.BikeWhereInput`.
    query: { shape: 'query' },
    filter: { shape: 'filter' },
    selection: { shape: 'selection' },
    data: { shape: 'data' },
  },
  rules: [],
};
