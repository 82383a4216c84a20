import type { Effects, Library } from '../schema';

const DOCUMENT = 'document<subject>';
/** A query has taken over what its model knows of the documents. */
const FOUND = 'document<receiver>';
const filtered = (gives?: string, reads = {}): Effects => ({
  ...(gives && { gives }),
  names: { reads: { arg0: 'filter', ...reads } },
});

const QUERY: Record<string, Effects> = {
  'select sort populate': { gives: 'receiver', names: { reads: { arg0: 'selection' } } },
  where: filtered('receiver'),
  'limit skip lean session orFail collation': { gives: 'receiver' },
};

export const mongoose: Library = {
  name: 'mongoose',
  separator: '.',
  prefixes: '-+',
  // MongoDB answers a query for a field that no document has, so none of these is ever broken.
  shapes: {
    filter: {
      keys: { '$and $or $nor $set $setOnInsert $unset $inc $push $pull $addToSet $elemMatch': 'filter' },
      fields: 'filter',
      isLenient: true,
    },
    selection: { keys: { path: 'selection' }, fields: true, texts: 'words', isLenient: true },
  },
  types: {
    /** Its subject is a `document`, which carries the members of the schema. */
    model: {
      called: filtered(DOCUMENT),
      methods: {
        find: filtered('many<subject>', { arg1: 'selection' }),
        'findOne findOneAndDelete findOneAndRemove': filtered('one<subject>', { arg1: 'selection' }),
        'findById findByIdAndDelete findByIdAndRemove': { gives: 'one<subject>' },
        'findOneAndUpdate findByIdAndUpdate findOneAndReplace': filtered('one<subject>', { arg1: 'filter' }),
        'updateOne updateMany replaceOne': filtered(undefined, { arg1: 'filter' }),
        'deleteOne deleteMany countDocuments exists': filtered(),
        create: filtered(`Promise<${DOCUMENT}>`),
        insertMany: filtered(`Promise<Array<${DOCUMENT}>>`),
      },
    },
    one: {
      awaited: FOUND,
      methods: { ...QUERY, exec: { gives: `Promise<${FOUND}>` }, then: { passes: FOUND } },
    },
    many: {
      awaited: `Array<${FOUND}>`,
      methods: { ...QUERY, exec: { gives: `Promise<Array<${FOUND}>>` }, then: { passes: `Array<${FOUND}>` } },
    },
    document: {
      methods: {
        'save populate': { gives: 'Promise<receiver>' },
        'validate deleteOne remove': {},
        'get set isModified markModified': { names: { reads: { arg0: 'selection' } } },
      },
    },
  },
  rules: [
    { call: 'mongoose{,.*}.model', gives: '$model' },
    { type: 'mongoose.{,Paginate}Model', gives: '$model' },
    { type: 'mongoose.HydratedDocument', gives: '$document' },
  ],
};
