//! No program crashes the shell or escapes Ctrl-C: passing a limit raises an ordinary exception,
//! after which the shell goes on with its variables.

use std::io;

use pupitre::{Failure, Host, Interruption, Shell, Stream};

const MEMORY: usize = 8 << 20;

#[derive(Default)]
struct Witness {
    output: String,
    /// Ctrl-C is pressed at the first chance after the program prints this.
    cue: Option<&'static str>,
}

impl Host for Witness {
    fn write(&mut self, _: Stream, text: &str) -> io::Result<()> {
        self.output.push_str(text);
        Ok(())
    }

    fn interruption(&mut self) -> Option<Interruption> {
        self.cue.take_if(|cue| self.output.ends_with(*cue)).map(|_| Interruption::CtrlC)
    }
}

/// What `script` prints, then the exception that ends it. The shell must still work afterwards.
fn outcome(script: &str, memory: usize) -> String {
    let mut shell = Shell::new(Witness { cue: Some("Ctrl-C\n"), ..Witness::default() });
    shell.set_memory_limit(memory);
    shell.run("kept = 7").unwrap();
    let ending = match shell.run(script) {
        Ok(()) => String::new(),
        Err(Failure::Exception(raised)) => raised.to_string(),
        Err(other) => panic!("{script}\n{other}"),
    };
    let output = std::mem::take(&mut shell.host_mut::<Witness>().unwrap().output);
    shell.run("assert kept == 7").unwrap_or_else(|failure| panic!("after {script}\n{failure}"));
    output + &ending
}

/// Each script, after `prelude`, shows one of the alternatives of `expected`.
#[track_caller]
fn assert_each_within(memory: usize, prelude: &str, scripts: &[&str], expected: &str) {
    for script in scripts {
        let shown = outcome(&format!("{prelude}\n{script}\n"), memory);
        let is_expected = expected.split('|').any(|choice| shown.contains(choice));
        assert!(is_expected, "{script:.200}\nshows {shown:.200}\nand not {expected}");
    }
}

#[track_caller]
fn assert_each(prelude: &str, scripts: &[&str], expected: &str) {
    assert_each_within(MEMORY, prelude, scripts, expected);
}

#[track_caller]
fn assert_shows(script: &str, expected: &str) {
    assert_each_within(32 * MEMORY, "", &[script], expected);
}

const MODULES: &str = "\
import copy, functools, heapq, math, random, sys
from collections import Counter, defaultdict, deque";

/// Ways to call `f` again from inside a built-in.
const RECURSIONS: &[&str] = &[
    "def f(n): return sorted([1, 2], key=f)\nf(0)",
    "def f(n): return max([1, 2], key=f)\nf(0)",
    "def f(n): return list(map(f, [1]))\nf(0)",
    "def f(n): return sum(f(n) for _ in 'a')\nf(0)",
    "def f(n): return functools.reduce(lambda a, b: f(a), [1, 2])\nf(0)",
    "@functools.cache\ndef f(n): return f(n + 1)\nf(0)",
    "def f(): return eval('f()')\nf()",
    "d = defaultdict(lambda: d[0])\nd[0]",
    "class A:\n    def __repr__(self): return repr(self)\nprint(A())",
    "class A:\n    def __getattr__(self, name): return getattr(self, 'x')\nA().x",
    "class A:\n    def __hash__(self): return hash((self,))\n{A()}",
    "class A:\n    def __deepcopy__(self, memo): return copy.deepcopy(self)\ncopy.deepcopy(A())",
    "class A: pass\nA.__call__ = A()\nA()()",
    "e = ValueError()\ne.args = [e]\nstr(e)",
];

#[test]
fn endless_recursion_is_an_exception() {
    assert_shows("def f(n):\n    return f(n + 1)\nf(0)", "RecursionError");
    assert_each(MODULES, RECURSIONS, "RecursionError");
}

#[test]
fn a_raised_recursion_limit_holds() {
    let raised = format!("{MODULES}\nsys.setrecursionlimit(10**6)");
    let script = "def f(n):\n    return n and 1 + f(n - 1)\nprint(f(100000))";
    assert_each_within(32 * MEMORY, &raised, &[script], "100000");
    assert_each_within(32 * MEMORY, &raised, &RECURSIONS[..1], "RecursionError");
}

#[test]
fn long_chains_do_not_overflow_the_stack() {
    let chain = |link: &str, usage: &str| {
        format!(
            "a = b = ()\nfor i in range(30000):\n    a, b = map(lambda x: {link}, (a, b))\n{usage}\nprint('fini')"
        )
    };
    let scripts = [
        chain("[i, x]", "a = b = None"),
        chain("(x,)", "a == b, len(str(a)), len({a})"),
        chain("(x,)", "isinstance(1, a)"),
        chain("[x]", "sorted([a, b])"),
        chain("{0: x}", "copy.deepcopy(a)"),
        chain("frozenset([x])", "a == b"),
        chain("deque([x])", "a == b, repr(a)"),
        chain("enumerate(x)", "list(a)"),
        chain("zip(x)", "list(a)"),
        chain("map(id, x)", "list(a)"),
        chain("list[x]", "repr(a), hash(a), a == b"),
        chain("slice(x)", "a == b"),
        chain("staticmethod(x)", "a.__name__, a()"),
        chain("ValueError(x)", "repr(a)"),
    ];
    let scripts: Vec<_> = scripts.iter().map(String::as_str).collect();
    assert_each_within(32 * MEMORY, MODULES, &scripts, "RecursionError|fini");
}

#[test]
fn what_contains_itself_is_shown_with_dots() {
    let scripts = [
        "P = Pile()\nP.empiler(P)\nprint(P)",
        "t = []\nt.append(t)\nprint(copy.deepcopy(t))",
        "d = {}\nd[0] = d.values()\nprint(d)",
        "d = deque()\nd.append(d)\nprint(d)",
        "class A: pass\na = A()\na.x = vars(a)\nprint(vars(a))",
        "g = globals()\nprint(g)",
    ];
    assert_each(MODULES, &scripts, "...");
}

#[test]
fn cycles_are_freed() {
    let script = "for i in range(300):\n    a = [0] * 100000\n    a.append(a)\nprint('fini')";
    assert_each("", &[script], "fini");
}

#[test]
fn a_long_loop_in_a_built_in_keeps_nothing() {
    let scripts = [
        "print(sum(map(len, many)), 'fini')",
        "print(len(max(many)), 'fini')",
        "print(all(many), 'fini')",
        "print(list(filter(lambda t: False, many)), 'fini')",
        "print(len(deque(many, 1)), 'fini')",
        "print(len(functools.reduce(lambda a, b: b, many)), 'fini')",
        "for t in many: exec('u = t', {'t': t})\nprint('fini')",
        "f = functools.lru_cache(2)(lambda i: [0] * 10000)\nfor i in range(200): f(i)\nprint('fini')",
    ];
    assert_each(&format!("{MODULES}\nmany = ([0] * 10000 for _ in range(200))"), &scripts, "fini");
}

#[test]
fn every_route_to_memory_meets_the_limit() {
    let scripts = [
        "t = [0] * 10**10",
        "s = 'ab'\nwhile True:\n    s += s",
        "F = File()\nwhile True:\n    F.enfiler([0] * 1000)",
        "list(range(10**12))",
        "tuple(range(10**12))",
        "sorted(range(10**12))",
        "set(range(10**12))",
        "dict.fromkeys(range(10**12))",
        "dict(enumerate(range(10**12)))",
        "deque(range(10**12))",
        "Counter(range(10**12))",
        "list(zip(range(10**12)))",
        "list(iter(int, 1))",
        "def g(): yield from iter(int, 1)\ndef h(): yield from g()\nlist(h())",
        "max(*range(10**12))",
        "t = [0]\nwhile True: t.extend(t)",
        "t = [0]\nt.extend(iter(t))",
        "d = deque([0])\nwhile True: d += d",
        "deque([0]) * 10**12",
        "t = [0] * 10**5\nsum([t] * 1000, [])",
        "t = [0] * 10**5\nu = [t.copy() for _ in t]",
        "d = dict.fromkeys(range(10**4))\nu = [d | d for _ in d]",
        "s = set(range(10**4))\nu = [s.copy() for _ in s]",
        "t = [0] * 300000\ncopy.deepcopy(t)",
        "t = ['x' * 10**5] * 1000\nrepr(deque(t))",
        "('a' * 10**4).replace('a', 'b' * 10**4)",
        "('a' * 10**4).join(['b'] * 10**4)",
        "('{0}' * 10**4).format('a' * 10**4)",
        "(',' * 10**6).split(',')",
        "bytes(10**12)",
        "random.choices([1], k=10**10)",
        "for i in range(10**9): type('A', (), {})",
    ];
    assert_each(MODULES, &scripts, "MemoryError");
}

#[test]
fn patterns_json_and_files_in_memory_meet_the_limits() {
    let modules = "import io, itertools, json, re";
    let greedy = [
        "re.match('(?:a|b){4000000000}|(){4000000000}', '')",
        "re.sub('', 'a' * 10**4, 'b' * 10**4)",
        "re.compile('[a]' * 10**6)",
        "json.dumps([['a' * 10**5] * 100] * 100)",
        "json.dumps([[[0]]] * 100, indent=10**5)",
        "f = io.StringIO()\nf.seek(10**12)\nf.write('a')",
        "f = io.BytesIO()\nwhile True: f.write(bytes(10**4))",
        "itertools.tee('', 10**9)",
    ];
    assert_each(modules, &greedy, "MemoryError");
    let endless = [r"re.match(r'(a+)+\1b', 'a' * 60)", "re.findall('a*a*a*b', 'a' * 5000)"];
    assert_each(&format!("{modules}\nprint('Ctrl-C')"), &endless, "KeyboardInterrupt");
    let deep = [
        "json.loads('[' * 10**5)",
        "json.dumps(0j, default=lambda z: [z + 1])",
        "re.compile('(' * 1000)",
    ];
    assert_each_within(32 * MEMORY, modules, &deep, "RecursionError");
    assert_shows("import re\nprint(re.match('(a|b)*', 'ab' * 30000).end())", "60000");
}

#[test]
fn an_integer_has_a_million_digits_at_most() {
    let scripts = [
        "x = 9 ** 9 ** 9 ** 9",
        "math.factorial(10**7)",
        "math.comb(10**9, 10**8)",
        "int('1' * (2 * 10**6))",
        "random.getrandbits(10**10)",
    ];
    assert_each(MODULES, &scripts, "OverflowError");
}

#[test]
fn ctrl_c_stops_any_built_in_loop() {
    let loops = [
        "sum(endless)",
        "sum(endless, 0.5)",
        "max(endless)",
        "all(endless)",
        "None in endless",
        "endless.index(None)",
        "any(filter(callable, endless))",
        "deque(zip(endless, reversed(endless)), 0)",
        "{0}.isdisjoint(endless)",
        "{0}.issuperset(map(bool, endless))",
        "Counter(map(bool, endless))",
        "functools.reduce(max, endless)",
        "math.fsum(endless)",
        "pow(3, 10**20000, 10**20000 + 1)",
        "math.gcd(3**200000, 10**99999 + 1)",
        "sum(relay(relay(endless)))",
        "all(relay(Counter([1]) for _ in endless))",
        "for _ in relay(iter(int, 1)): pass",
        "for _ in range(300): huge in numbers[:1] or {huge}",
        "len({(n, huge) for n in range(300)})",
        "for _ in range(300): int(blanks)",
        "for _ in range(300): exec(blanks)",
        "for _ in range(300): [n for n in emptied]",
        "shared == copied",
        "hash(shared)",
        "len(repr(shared))",
        "numbers.count(None)",
        "numbers.sort()",
        "numbers.sort(key=str)",
        "heapq.heapify(numbers)",
        "copy.deepcopy(numbers)",
        "sorted([['x' * 10**5 + 'y'], ['x' * 10**5 + 'z']] * 100)",
    ];
    let prelude = format!(
        "{MODULES}\nendless = range(1, 10**18)\nnumbers = [3, 1, 2] * 30000\nhuge = 1 << 3000000\n\
         blanks, emptied = '0'.ljust(10**5), set(range(2000))\n\
         for n in range(1999): emptied.remove(n)\n\
         def relay(items): yield from items\n\
         shared, copied = (functools.reduce(lambda t, _: (t,) * 16, range(9), 0) for _ in 'ab')\n\
         print('Ctrl-C')"
    );
    assert_each(&prelude, &loops, "KeyboardInterrupt");
}

#[test]
fn an_interrupted_sort_loses_nothing() {
    let script = "t = [3, 1, 2] * 20000\ntry:\n    print('Ctrl-C')\n    t.sort()\n\
                  except KeyboardInterrupt:\n    print(t == [3, 1, 2] * 20000)";
    assert_shows(script, "True");
}

#[test]
fn a_sort_in_several_runs_is_stable() {
    let script = "t = sorted(range(270000), key=lambda n: n % 2, reverse=True)\n\
                  print(t == [*range(1, 270000, 2), *range(0, 270000, 2)])";
    assert_shows(script, "True");
}

#[test]
fn an_inconsistent_order_is_sorted_anyhow() {
    let script = "class A:\n    def __lt__(self, autre):\n        return random.random() < 0.5\n\
                  print(len(set(sorted(A() for _ in range(999)))))";
    assert_each(MODULES, &[script], "999");
}

/// Every comparison or hash of a `Saboteur` empties the container that holds it.
#[test]
fn containers_may_change_under_a_search() {
    let prelude = "\
import copy, heapq
from collections import deque
class Saboteur:
    def __eq__(self, other):
        victim.clear()
        return answer
    __lt__ = __gt__ = __eq__
    def __hash__(self): return 0
    def __index__(self): return self.__eq__(0) + 1
    def __repr__(self): return str(self.__eq__(0))
    def __deepcopy__(self, memo): return self.__eq__(0)
def attempt(make, use):
    global victim, answer
    for outcome in (False, True):
        victim, answer = [], False
        victim, answer = make([Saboteur() for _ in range(9)]), outcome
        try:
            use(victim, Saboteur())
        except (ValueError, IndexError, KeyError, RuntimeError):
            pass
    print('fini')";
    let sequences =
        ["c.remove(x)", "c.index(x)", "c.count(x)", "c.insert(x, x)", "c[x]", "c.__delitem__(x)"];
    let lists =
        ["c.sort()", "c.pop(x)", "heapq.heapify(c)", "heapq.heappop(c)", "heapq.heappushpop(c, x)"];
    let sets = ["c.remove(x)", "c & {x}", "c ^ {x}", "c - {x}", "c.update([x])", "c.__iand__({x})"];
    let dicts =
        ["c.pop(x)", "c.setdefault(x)", "c.keys() & {x}", "c | {x: 0}", "(x, 0) in c.items()"];
    let any = ["x in c", "c == c.copy()", "repr(c)", "max(c)", "copy.deepcopy(c)"];
    let cases: [(_, &[_]); 5] = [
        ("list", &sequences),
        ("deque", &sequences),
        ("list", &lists),
        ("set", &sets),
        ("dict.fromkeys", &dicts),
    ];
    for (make, usages) in cases {
        for usage in usages.iter().chain(&any) {
            assert_each(prelude, &[&format!("attempt({make}, lambda c, x: {usage})")], "fini");
        }
    }
}

/// Whatever its arguments, a built-in answers or raises: `super()` and `list.pop(3)` let any value
/// reach any method.
#[test]
fn no_argument_makes_a_built_in_panic() {
    let script = "\
class A(list): pass
def g(): yield
def samples():
    return [None, -1, 2**63, 'a', [], A([1]), (1, 2), {1: 2}, {1}, range(2), deque([1]), int, g, g(),
            slice(0), {}.items(), zip(), KeyError(), property(), vars(A()), int | str, list[int]]
calls = 0
for owner in samples() + [object(), reversed([]), reversed({}), iter(deque()), staticmethod(g)]:
    for name in dir(type(owner)):
        method = getattr(type(owner), name, None)
        if callable(method) and not isinstance(owner, (int, str)):
            for value in samples():
                for args in ((value,), (owner, value), (value, value), (owner, value, value)):
                    calls += 1
                    try: method(*args)
                    except Exception: pass
print(calls > 10000)";
    assert_each_within(32 * MEMORY, MODULES, &[script], "True");
}

#[test]
fn deep_source_is_refused_or_run() {
    let (open, close) = ("(".repeat(100_000), ")".repeat(100_000));
    assert_shows(&format!("x = {open}1{close}"), "SyntaxError");
    assert_shows("eval('(' * 100000)", "SyntaxError");
    assert_shows(&format!("print(1{})", "+1".repeat(100_000)), "100001|SyntaxError|RecursionError");
    assert_shows(&format!("print({}7{})", "[".repeat(60), "]".repeat(60)), "7");
}

#[test]
fn the_handouts_refuse_what_makes_no_sense() {
    assert_each("", &["faitjeu 33", "resoudre \"abc123\""], "ValueError");
    assert_each("", &["reduc([[], [1], []])"], "ValueError|TypeError");
}

#[cfg(feature = "sqlite")]
#[test]
fn queries_obey_the_limits() {
    let prelude = "import sqlite3\nb = sqlite3.connect(':memory:')
endless = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) '";
    let too_large = [
        "b.execute('SELECT zeroblob(500000000)')",
        "b.execute('SELECT randomblob(500000000)')",
        "b.execute(endless + 'SELECT zeroblob(10000) FROM n')",
        "b.execute(endless + 'SELECT zeroblob(100000) FROM n ORDER BY -i')",
        "b.execute('CREATE TABLE t AS ' + endless + 'SELECT zeroblob(100000) FROM n')",
        "b.execute('CREATE TABLE t (x)')\nwhile 1: b.execute('INSERT INTO t SELECT zeroblob(99999)')",
    ];
    assert_each(prelude, &too_large, "MemoryError");
    let endless = [
        "print('Ctrl-C'); b.execute(endless + 'SELECT max(i) FROM n')",
        "print('Ctrl-C'); b.executescript(endless + 'SELECT i FROM n')",
    ];
    assert_each(prelude, &endless, "KeyboardInterrupt");
    let recursion =
        "b.create_function('f', 0, lambda: b.execute('SELECT f()'))\nb.execute('SELECT f()')";
    assert_each_within(
        32 * MEMORY,
        prelude,
        &[recursion],
        "user-defined function raised exception",
    );
}

#[test]
fn images_obey_the_limits() {
    let prelude = "from PIL import Image\nimport io\nimage = Image.new('RGB', (8, 8))
def claiming(header, at, size):
    return io.BytesIO(header[:at] + size + header[at + len(size):])
file = io.BytesIO(); image.save(file, 'JPEG'); jpeg = file.getvalue()";
    let too_large = [
        "Image.new('L', (2**31 - 1, 2**31 - 1))",
        "image.resize((10**5, 10**5))",
        "image.resize((10**6, 1))",
        "image.crop((0, 0, 10**5, 10**5))",
        "kept_images = [image.resize((300, 300), 0) for _ in range(30)]",
        // The header of a PNG of 100,000 pixels by 100,000.
        "Image.open(io.BytesIO(bytes.fromhex(\
         '89504e470d0a1a0a0000000d49484452000186a0000186a0080200000027309c9f')))",
        "Image.open(claiming(jpeg, jpeg.index(b'\\xff\\xc0') + 5, b'\\xf0' * 4))",
    ];
    assert_each(prelude, &too_large, "MemoryError");
    let long = ["resize((900, 900))", "convert('1')", "save(file, 'PNG')", "save(file, 'JPEG')"];
    let long = long
        .map(|call| format!("image = Image.new('RGB', (800, 800))\nprint('Ctrl-C'); image.{call}"));
    assert_each(prelude, &long.each_ref().map(String::as_str), "KeyboardInterrupt");
}
