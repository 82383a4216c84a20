import type { FlowRules } from '../../common/flow-rules';

const REPOSITORY = 'org.springframework.data.*Repository()';
const TEMPLATES = 'org.springframework.jdbc.core.*{Template,Operations,Client}()';
const PERSISTENCE = '{jakarta,javax}.persistence.{EntityManager,Query,TypedQuery}()';
const CLIENTS = 'org.springframework.web.*client.{RestTemplate,RestClient,WebClient}()';
const ERRORS = 'org.springframework.validation.{Errors,BindingResult}()';
const REPORTS = 'io.sentry.Sentry.capture*';

const spring: Partial<FlowRules> = {
  injected: ['{,Http}ServletResponse', 'Model{,Map}', 'RedirectAttributes', '{,Output}Stream', 'Writer', 'Value'],
  renderers: [
    'org.springframework.ui.{Model,ModelMap}().{addAttribute,addAllAttributes,put}',
    'org.springframework.web.servlet.ModelAndView{,().addObject,().addAllObjects}',
    'org.springframework.web.servlet.mvc.support.RedirectAttributes().addFlashAttribute',
    `${ERRORS}.{reject,rejectValue,addError}`,
  ],
  sources: { 'io:network': [`${CLIENTS}*.{getFor*,postFor*,exchange,retrieve}`] },
  sinks: {
    'io:network': [`${CLIENTS}.*`],
    'io:database': ['org.springframework.cache.annotation.{Cacheable,CachePut,Caching}'],
  },
  selfContained: [
    'org.springframework.http.{ResponseEntity,HttpEntity,HttpHeaders,HttpStatus,MediaType}',
    'org.springframework.util.{Assert,StringUtils,CollectionUtils,ObjectUtils}',
    'org.springframework.core.style.ToStringCreator',
    'org.springframework.security.crypto.*PasswordEncoder',
    `${ERRORS}.{has,get}*`,
    // These only set the framework up.
    'org.springframework.{web.bind.WebDataBinder,validation.DataBinder}().{set,add,register}*',
    'org.springframework.web.servlet.config.annotation.{Interceptor,Cors,ViewController}Registry',
    'org.springframework.web.servlet.i18n.{LocaleChangeInterceptor,{Session,AcceptHeader,Fixed}LocaleResolver}',
    'org.springframework.aot.hint.RuntimeHints',
    '{javax,jakarta}.cache.configuration.MutableConfiguration',
  ],
};

const databases: Partial<FlowRules> = {
  sources: {
    'io:database': [
      `${REPOSITORY}.{find,get,read,query,search,stream}*`,
      `${TEMPLATES}.query*`,
      `${PERSISTENCE}*.{find,getResultList,getSingleResult}`,
    ],
  },
  sinks: { 'io:database': [REPOSITORY, TEMPLATES, PERSISTENCE].map((object) => `${object}.*`) },
  selfContained: ['org.springframework.data.domain.{Page,PageImpl,PageRequest,Pageable,Slice,Sort}'],
};

const clients: Partial<FlowRules> = { sinks: { 'io:log': [REPORTS], 'io:network': [REPORTS] } };

export const JAVA = [spring, databases, clients];
