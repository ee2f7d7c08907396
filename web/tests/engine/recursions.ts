/** Each way that a user has to make the engine's own code recurse. */

export const MODULES = "import copy, functools, sys\nfrom collections import defaultdict, deque";

export const ENDLESS_RECURSIONS = [
  "def f(n): return sorted([1, 2], key=f)\nf(0)",
  "def f(n): return max([1, 2], key=f)\nf(0)",
  "def f(n): return list(map(f, [1]))\nf(0)",
  "def f(n): return functools.reduce(lambda a, b: f(a), [1, 2])\nf(0)",
  "def f(): return eval('f()')\nf()",
  "d = defaultdict(lambda: d[0])\nd[0]",
  "class A:\n    def __repr__(self): return repr([self])\nprint(A())",
  "class A:\n    def __str__(self): return '%s' % self\nprint(A())",
  "class A:\n    def __format__(self, _): return '{}'.format(self)\nf'{A()}'",
  "class A:\n    def __getattr__(self, name): return getattr(self, 'x')\nA().x",
  "class A:\n    def __hash__(self): return hash((self,))\n{A()}",
  "class A:\n    def __eq__(self, other): return [self] == [A()]\nA() == 1",
  "class A:\n    def __lt__(self, other): return sorted([self, other])\nA() < A()",
  "class A:\n    def __deepcopy__(self, memo): return copy.deepcopy(self)\ncopy.deepcopy(A())",
  "def f():\n    class A: f()\nf()",
  "e = ValueError()\ne.args = [e]\nstr(e)",
];

const chains = (link: string, usage: string) =>
  `a = b = ()\nfor i in range(5000):\n    a, b = map(lambda x: ${link}, (a, b))\n${usage}`;

export const DEEP_DATA = [
  chains("[x]", "repr(a)"),
  chains("{0: x}", "repr(a)"),
  chains("deque([x])", "repr(a)"),
  chains("(x,)", "a == b"),
  chains("(x,)", "hash(a)"),
  chains("{0: x}", "a == b"),
  chains("[x]", "sorted([a, b])"),
  chains("{0: x}", "copy.deepcopy(a)"),
  chains("map(id, x)", "list(a)"),
];

const DEPTH = 5000;

export const DEEP_TEXTS = [
  `${"(".repeat(DEPTH)}1${")".repeat(DEPTH)}`,
  `${"[".repeat(DEPTH)}1${"]".repeat(DEPTH)}`,
  `${"f(".repeat(DEPTH)}1${")".repeat(DEPTH)}`,
  `${"-".repeat(DEPTH)}x`,
  `${"lambda: ".repeat(DEPTH)}x`,
  `x${" + x".repeat(DEPTH)}`,
  `x${".a()".repeat(DEPTH)}`,
];
