import { wordSet } from '../../common/words';

/** The top-level modules of the standard library. */
export const STANDARD_MODULES = wordSet(`
__future__ __main__ _thread abc aifc annotationlib argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb
binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys
compileall compression concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses
datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp
fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib
heapq hmac html http imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3 linecache locale
logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib
nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb pickle pickletools pipes pkgutil
platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pyexpat queue quopri
random re readline reprlib resource rlcompleter runpy sched secrets select selectors shelve shlex shutil signal site
smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string
stringprep struct subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap
threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc tty turtle types typing unicodedata
unittest urllib uu uuid venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile
zipimport zlib zoneinfo
`);

/** The names that need no import, but for the dunder names, which are told by their shape. */
const BUILTINS = wordSet(`
BaseException BaseExceptionGroup Ellipsis Exception ExceptionGroup False GeneratorExit KeyboardInterrupt None
NotImplemented StopAsyncIteration StopIteration SystemExit True abs aiter all anext any ascii basestring bin bool
breakpoint bytearray bytes callable chr classmethod compile complex copyright credits delattr dict dir divmod
enumerate eval exec exit filter float format frozenset getattr globals hasattr hash help hex id input int isinstance
issubclass iter len license list locals long map max memoryview min next object oct open ord pow print property quit
range repr reveal_type reversed round set setattr slice sorted staticmethod str sum super tuple type unicode vars
xrange zip
`);

/** What stands before `Error` in the names of the other built-in exceptions. */
const ERRORS = wordSet(`
Arithmetic Assertion Attribute BlockingIO BrokenPipe Buffer ChildProcess Connection ConnectionAborted ConnectionRefused
ConnectionReset EOF Environment FileExists FileNotFound FloatingPoint IO Import Indentation Index Interrupted
IsADirectory Key Lookup Memory ModuleNotFound Name NotADirectory NotImplemented OS Overflow Permission ProcessLookup
PythonFinalization Recursion Reference Runtime Standard Syntax System Tab Timeout Type UnboundLocal Unicode UnicodeDecode
UnicodeEncode UnicodeTranslate Value Windows ZeroDivision
`);
const WARNING = /^(Bytes|(Pending)?Deprecation|Encoding|Future|Import|Resource|Runtime|Syntax|Unicode|User)?Warning$/;

export function isBuiltinName(name: string): boolean {
  if (name.endsWith('Error')) return ERRORS.has(name.slice(0, -'Error'.length));
  return BUILTINS.has(name) || WARNING.test(name) || /^__\w+__$/.test(name);
}
