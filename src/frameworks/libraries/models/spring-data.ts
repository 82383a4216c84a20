// The repositories of Spring Data. Their query methods are read by ../hooks/spring-data.ts.
import type { Library } from '../schema';

const DATA = 'org.springframework.data';
const BLOCKING =
  '{,Crud,ListCrud,PagingAndSorting,ListPagingAndSorting,Jpa,Mongo,Elasticsearch,Cassandra,Neo4j,KeyValue}';
const REACTIVE = '{ReactiveCrud,ReactiveSorting,ReactiveMongo,ReactiveElasticsearch,R2dbc}';

export const SPRING_REPOSITORIES = `${DATA}.*.{${BLOCKING}Repository,${REACTIVE}Repository,JpaSpecificationExecutor}`;

export const springData: Library = {
  name: 'spring-data',
  types: {
    repository: {
      methods: {
        'findById findOne': { gives: 'Optional<subject>' },
        'save saveAndFlush getOne getById getReferenceById': { gives: 'subject' },
        'findAll findAllById saveAll saveAllAndFlush': { gives: 'rows<subject>' },
      },
    },
    /** Its methods give publishers, which are not described. */
    reactiveRepository: {},
    /** A list, a page or another iterable. Which of these it is depends on the arguments and on the base. */
    rows: {
      element: 'subject',
      methods: {
        'getContent toList': { gives: 'List<subject>' },
        stream: { gives: 'Stream<subject>' },
        iterator: { gives: 'Iterator<subject>' },
        'getFirst getLast': { gives: 'subject' },
        'forEach map': { passes: 'subject' },
      },
    },
  },
  rules: [
    { type: `${DATA}.*.{${BLOCKING}Repository,JpaSpecificationExecutor}`, gives: 'repository<type0>' },
    { type: `${DATA}.*.${REACTIVE}Repository`, gives: 'reactiveRepository<type0>' },
  ],
};
