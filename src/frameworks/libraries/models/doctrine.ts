// Doctrine's repositories and entity manager, and the services of Symfony's container. ../hooks/doctrine.ts pairs an entity
// with the class of its repository.
import type { Library } from '../schema';

const REPOSITORIES =
  'Doctrine.{ORM.EntityRepository,Persistence.ObjectRepository,Bundle.DoctrineBundle.Repository.ServiceEntityRepository}';
const BY_CRITERIA = { reads: { 'arg0 arg1': 'criteria' } };
const CONTAINER =
  '{{Psr.Container,Symfony.Component.DependencyInjection}.Container{,Interface}(),{Symfony.*,?}.getContainer()}';

export const doctrine: Library = {
  name: 'doctrine',
  shapes: { criteria: { fields: true } },
  types: {
    repository: {
      extendedAs: REPOSITORIES,
      methods: {
        find: { gives: 'subject' },
        findOneBy: { gives: 'subject', names: BY_CRITERIA },
        findAll: { gives: '_array<subject>' },
        findBy: { gives: '_array<subject>', names: BY_CRITERIA },
        count: { names: BY_CRITERIA },
        createQueryBuilder: { gives: 'query<subject>' },
      },
    },
    /** What `findOneByTitle` and `findByTitle` stand for. */
    findsOne: { called: { gives: 'subject' } },
    findsMany: { called: { gives: '_array<subject>' } },
    /** A builder or its query. */
    query: {
      methods: {
        [`addSelect where andWhere orWhere join innerJoin leftJoin orderBy addOrderBy groupBy having distinct setParameter
          setParameters setFirstResult setMaxResults getQuery`]: { gives: 'receiver' },
        'getSingleResult getOneOrNullResult': { gives: 'subject' },
        'getResult toIterable': { gives: '_array<subject>' },
      },
    },
  },
  rules: [
    { type: REPOSITORIES, gives: 'repository<type0>' },
    { call: '{Doctrine.*,Symfony.*,?}.getRepository', gives: 'repository<arg0|$unknown>' },
    { call: 'Doctrine.{ORM.EntityManager{,Interface},Persistence.ObjectManager}().{find,getReference}', gives: 'arg0' },
    { call: `${CONTAINER}.get`, gives: 'arg0' },
  ],
};
