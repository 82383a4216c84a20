import { wordSet } from '../../../common/words';

/** The spelling by which the names of distributions are compared (PEP 503). */
export const normalized = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-');

/** The modules of distributions whose own name does not give them away, by the distribution's normalized name. */
export const RENAMED_MODULES: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    'apache-airflow': ['airflow'],
    beautifulsoup4: ['bs4'],
    biopython: ['Bio'],
    djangorestframework: ['rest_framework'],
    'djangorestframework-simplejwt': ['rest_framework_simplejwt'],
    dnspython: ['dns'],
    gitpython: ['git'],
    'google-api-python-client': ['googleapiclient'],
    mysqlclient: ['MySQLdb'],
    'opencv-python': ['cv2'],
    pillow: ['PIL'],
    pycryptodome: ['Crypto'],
    pycryptodomex: ['Cryptodome'],
    pygobject: ['gi'],
    pymongo: ['bson', 'gridfs'],
    pymupdf: ['fitz'],
    pywin32: ['win32api', 'win32con', 'win32com', 'win32file', 'pywintypes', 'pythoncom'],
    'scikit-image': ['skimage'],
    'scikit-learn': ['sklearn'],
    wxpython: ['wx'],
  }),
);

/**
 * Modules that count as a library's even if no manifest declares them. Most projects have them, often only as a
 * dependency of something else. A workspace module of the same name is unlikely, and would be found first.
 */
export const WELL_KNOWN_MODULES = wordSet(`
IPython OpenSSL PIL _pytest _typeshed aiohttp alembic anyio asgiref attr attrs boto3 botocore bs4 celery certifi cffi
click cryptography cv2 dateutil django docutils dotenv fastapi flask google grpc h11 httpcore httpx hypothesis idna
importlib_metadata importlib_resources itsdangerous jinja2 jsonschema jwt kombu lxml markupsafe marshmallow matplotlib
mock mpl_toolkits mypy numpy packaging pandas pip pkg_resources pluggy psycopg psycopg2 pydantic pydantic_core
pydantic_settings pygments pytest pytest_asyncio pytz redis requests rest_framework rich scipy setuptools six sklearn
sphinx sqlalchemy sqlmodel sqlparse starlette tensorflow tomli torch tornado tqdm twisted typer typing_extensions urllib3
uvicorn werkzeug wheel yaml yarl zope
`);
