// What data flow knows about the packages that applications use. A language's own table (languages/*/flow/table.ts) has
// its standard library. Routes need no rules here, since the graph's entry points give their handlers.
import type { FlowRules } from '../../common/flow-rules';
import { NODE } from './node';
import { PYTHON } from './python';

/** By the id of a language. */
export const FLOW_RULES: Partial<Record<string, readonly Partial<FlowRules>[]>> = {
  typescript: NODE,
  python: PYTHON,
  go: [
    {
      injected: ['ResponseWriter'],
      sinks: {
        'io:network': [
          'github.com/gin-gonic/gin.Context().{{,Indented,Pure,Secure,Ascii,AbortWithStatus}JSON,XML,YAML,String,Data,Redirect,Header,SetCookie}',
          'github.com/labstack/echo.Context().{JSON,JSONPretty,XML,String,HTML,Blob,Redirect,SetCookie}',
          'github.com/getsentry/sentry-go.Capture*',
        ],
        'io:log': ['github.com/getsentry/sentry-go.Capture*'],
      },
      renderers: ['github.com/gin-gonic/gin.Context().HTML', 'github.com/labstack/echo.Context().Render'],
    },
  ],
  java: [
    {
      injected: ['{,Http}ServletResponse', 'Model{,Map}', 'RedirectAttributes', '{,Output}Stream', 'Writer', 'Value'],
      renderers: ['org.springframework.ui.{Model,ModelMap}().{addAttribute,addAllAttributes,put}'],
      sinks: {
        'io:database': [
          'org.springframework.data.*Repository().*',
          'org.springframework.jdbc.core.*{Template,Operations,Client}().*',
          '{jakarta,javax}.persistence.{EntityManager,Query,TypedQuery}().*',
        ],
        'io:log': ['io.sentry.Sentry.capture*'],
        'io:network': ['io.sentry.Sentry.capture*'],
      },
      selfContained: ['org.springframework.http.ResponseEntity'],
    },
  ],
  csharp: [
    {
      injected: [
        'From{,Keyed}Services',
        'AsParameters',
        'CancellationToken',
        'HttpResponse',
        '*DbContext',
        'I{Logger,Options*,Mediator,Sender,Configuration}',
        '*{Service,Services,Repository}',
      ],
      sinks: {
        'io:database': ['Microsoft.EntityFrameworkCore.{DbContext,DbSet}().{Add,Update,Remove,Attach,Find}*'],
        'io:log': ['Sentry.SentrySdk.Capture*'],
        'io:network': ['Sentry.SentrySdk.Capture*'],
      },
    },
  ],
  rust: [{ injected: ['State', 'Extension', 'Data'] }],
};
