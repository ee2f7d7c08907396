"""Runs random expressions and random programs with pupitre and with this CPython, and shows those
whose outputs differ.

    python3.13 tests/language/compare.py target/release/pupitre [--count N] [--seed N]
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Callable
from pathlib import Path

# A grammar gives the alternatives of each symbol. The first of them end the recursion.
type Grammar = dict[str, tuple[list[str], list[str]]]

SEPARATOR = "-----"
PRELUDE = """
def say(value):
    print("say", value)
    return value

class Guard:
    def __init__(self, absorbs):
        self.absorbs = absorbs
    def __enter__(self):
        return 7
    def __exit__(self, kind, error, trace):
        print("exit", kind)
        return self.absorbs
"""


def split(text: str) -> list[str]:
    """Alternatives, separated by ¦."""
    return [choice.strip() for choice in text.split("¦")]


EXPRESSIONS: Grammar = {
    "start": (["print(repr($any))"], []),
    "any": (split("$int ¦ $float ¦ $str ¦ $list ¦ $tuple ¦ $dict ¦ $set ¦ $bool ¦ None"), []),
    "small": (split("0 ¦ 1 ¦ 2 ¦ 3 ¦ 5 ¦ (-1) ¦ (-2) ¦ (-4)"), []),
    "int": (
        split("$small ¦ $small ¦ 17 ¦ 255 ¦ 40000 ¦ True ¦ (2**31) ¦ (2**63-1) ¦ (-2**63) ¦ (10**25)"),
        split("""($int $arithmetic $int) ¦ ($int $bitwise $int) ¦ ($int ** $small) ¦ ($int << $small)
        ¦ ($int >> $small) ¦ (-$int) ¦ (~$int) ¦ abs($int) ¦ int($float) ¦ int($str) ¦ len($sized)
        ¦ round($float) ¦ round($int, $small) ¦ sum($list) ¦ max($list) ¦ min($int, $int)
        ¦ $str.find($str) ¦ $str.count($str) ¦ $list.index($int) ¦ $list[$small] ¦ $dict[$small]
        ¦ $dict.get($small, $int) ¦ ord($str) ¦ pow($int, $small, $int) ¦ $list.pop($small)"""),
    ),
    "float": (
        split("0.0 ¦ (-0.0) ¦ 0.1 ¦ 0.5 ¦ 2.5 ¦ (-1.5) ¦ 2.675 ¦ 1e16 ¦ 1e-5 ¦ 1e308 ¦ 1234.5678"),
        split("""($float $arithmetic $float) ¦ ($float $arithmetic $int) ¦ ($int / $int)
        ¦ ($int $arithmetic $float) ¦ ($float / $float) ¦ ($float ** $small) ¦ float($int)
        ¦ float($str) ¦ round($float, $small) ¦ abs($float) ¦ sum([$float, $float, $float])"""),
    ),
    "str": (
        split("""'' ¦ 'a' ¦ 'abcab' ¦ 'Été à Nîmes' ¦ ' a b ' ¦ '12' ¦ '-1.5' ¦ "l'eau" ¦ 'a\\nb'"""),
        split("""($str + $str) ¦ ($str * $small) ¦ $str[$small] ¦ $str[$slice] ¦ str($any)
        ¦ repr($any) ¦ $str.$transform() ¦ $str.replace($str, $str) ¦ $str.strip($str)
        ¦ $str.join($str) ¦ $str.center($small + 6) ¦ $str.zfill($small) ¦ bin($int) ¦ hex($int)
        ¦ format($int, '$spec') ¦ format($float, '$spec') ¦ f'{$str:$spec}' ¦ f'{ $any!r:>9}'
        ¦ ('%s|%5d|%.2f' % ($any, $int, $float)) ¦ '{1}{0!r}'.format($any, $any)"""),
    ),
    "list": (
        split("[] ¦ [$int] ¦ [3, 1, 2] ¦ [5, 0, 5, -1, 8]"),
        split("""[$int, $int] ¦ [$any, $any] ¦ ($list + $list) ¦ ($list * $small) ¦ $list[$slice]
        ¦ list($sized) ¦ sorted($sized) ¦ sorted($list, key=abs, reverse=$bool) ¦ $str.split()
        ¦ $str.split($str) ¦ list(range($small, $small, $small)) ¦ list(zip($sized, $sized))
        ¦ list(enumerate($sized)) ¦ list(reversed($list)) ¦ [x * 2 for x in $sized if x]
        ¦ list($dict.items()) ¦ [*$sized, $any]"""),
    ),
    "tuple": (
        split("() ¦ ($int,) ¦ (1, 2)"),
        split("""($any, $any) ¦ tuple($sized) ¦ ($tuple + $tuple) ¦ $tuple[$slice]
        ¦ divmod($int, $int) ¦ divmod($float, $float) ¦ $str.partition($str)"""),
    ),
    "dict": (
        split("{} ¦ {1: 2, 0: 3}"),
        split("""{$any: $int, $int: $any} ¦ ($dict | $dict) ¦ dict(zip($sized, $sized))
        ¦ {x: $int for x in $sized} ¦ dict.fromkeys($sized) ¦ {**$dict, $small: $any}"""),
    ),
    "set": (
        split("set() ¦ {1} ¦ {8, 0, 17, 3}"),
        split("""{$int + 0, len($list)} ¦ ($set $bitwise $set) ¦ ($set - $set)
        ¦ set(range($small, 40, 7)) ¦ {x * 9 for x in $set} ¦ frozenset($set)"""),
    ),
    "bool": (
        split("True ¦ False"),
        split("""($int $order $int) ¦ ($int $order $float) ¦ ($str $order $str) ¦ ($any $order $any)
        ¦ ($list $order $list) ¦ ($set $order $set) ¦ ($any in $sized) ¦ (not $any) ¦ all($sized)
        ¦ ($any and $any) ¦ ($any or $any) ¦ $str.$question() ¦ $str.startswith($str)
        ¦ ($any + $any) ¦ ($any - $any) ¦ $any[$any] ¦ len($any)"""),
    ),
    "sized": (split("$str ¦ $list ¦ $tuple ¦ $dict ¦ $set"), []),
    "slice": (split(": ¦ $small: ¦ :$small ¦ $small:$small ¦ ::$small ¦ $small:$small:$small"), []),
    "arithmetic": (split("+ ¦ - ¦ * ¦ // ¦ %"), []),
    "bitwise": (split("& ¦ | ¦ ^"), []),
    "order": (split("== ¦ != ¦ < ¦ <= ¦ > ¦ >="), []),
    "transform": (split("upper ¦ lower ¦ title ¦ capitalize ¦ swapcase ¦ strip ¦ rstrip"), []),
    "question": (split("isdigit ¦ isalpha ¦ isalnum ¦ isupper ¦ islower ¦ isspace"), []),
    "spec": (split("5 ¦ <6 ¦ *^9 ¦ 08 ¦ + ¦ , ¦ .2f ¦ 9.3e ¦ g ¦ .3 ¦ .1% ¦ #x ¦ 08b ¦ d"), []),
}

STATEMENTS = split("""$name = $value ¦ $name = $value ¦ $name $sign= $value ¦ print($value)
    ¦ $target, $target = $value, $value ¦ $target = $target = $value ¦ print($name, $name)
    ¦ $target, $target = iter([$value, $value]) ¦ t[$value % 3] $sign= $value ¦ $value ¦ $rare""")


def compounds(block: str) -> list[str]:
    """The compound statements, where those that are not loops contain this kind of block."""
    templates = split("""if $value:$B ¦ if $value:$B\nelif $value:$B\nelse:$B
    ¦ for $target in range($value % 4):$loop ¦ for $name in (1, 0):$loop\nelse:$B
    ¦ while fuel.pop() and $value:$loop ¦ while fuel.pop():$loop\nelse:$B
    ¦ try:$B\nexcept Exception:$B ¦ try:$B\nfinally:$B
    ¦ try:$B\nexcept NameError:$B\nexcept Exception as $name:\n    say(0)$B\nelse:$B\nfinally:$B
    ¦ with Guard($value) as $target:$B ¦ def inner(a=$value):$block\nprint(inner())
    ¦ def inner():\n    nonlocal a$block\ninner()
    ¦ def inner():\n    yield $value$block\n    yield $value\nprint(list(inner()))""")
    return [template.replace("$B", block) for template in templates]


PROGRAMS: Grammar = {
    "start": (
        [
            "def main(a, b):\n    c, t, fuel = 3, [0, 1, 2], [0] * 50 + [1] * 5"
            "$block$block$block\n    return a, b, c, t\nd = g = 4\nprint(main(1, 2), g)"
        ],
        [],
    ),
    "block": (split("$statement ¦ $statement\n$statement"), []),
    "loop": (split("$looping ¦ $looping\n$looping"), []),
    "statement": (STATEMENTS, STATEMENTS + compounds("$block")),
    "looping": (STATEMENTS + ["break", "continue"], ["break", "continue"] + compounds("$loop")),
    "rare": (split("del $name ¦ return $value ¦ raise KeyError($value) ¦ assert $value"), []),
    "name": (["a", "b", "c"] * 15 + ["d"], []),
    "target": (split("$name ¦ $name ¦ $name ¦ t[$name % 3]"), []),
    "sign": (split("+ ¦ -"), []),
    "order": EXPRESSIONS["order"],
    "value": (
        split("$name ¦ $name ¦ $name ¦ 0 ¦ 1 ¦ 2 ¦ g"),
        split("""$name ¦ $name ¦ ($value $sign $value) ¦ ($value // $value) ¦ say($value)
        ¦ ($value and $value) ¦ ($value or $value or $value) ¦ (not $value) ¦ ($name := $value)
        ¦ ($value $order $value) ¦ ($value $order $value $order $value) ¦ ($value in [1, 2])
        ¦ ($value if $value else $value) ¦ t[$value % 3] ¦ max($value, $value) ¦ (lambda: $value)()
        ¦ sum([i + $value for i in t if $value]) ¦ sum(i + $value for i in ($name, $name))
        ¦ (lambda a: [a + $name for a in t][1] + a)($value) ¦ len(f"{ $value}{$name}")
        ¦ t.count($value) ¦ {$value: $value}.get($name, 0)"""),
    ),
}
BLOCKS = ("block", "loop")


def expand(grammar: Grammar, symbol: str, depth: int, chance: random.Random) -> str:
    leaves, branches = grammar[symbol]
    grows = bool(branches) and depth > 0 and chance.random() < 0.8
    template = chance.choice(branches if grows else leaves)
    text = re.sub(r"\$(\w+)", lambda it: expand(grammar, it[1], depth - grows, chance), template)
    return "\n" + textwrap.indent(text, "    ") if symbol in BLOCKS else text


def outputs(interpreter: list[str], cases: list[str]) -> list[str]:
    """What each case prints, then its exception. A crash leaves the later cases empty."""
    runner = f"""
for case in {cases!r}:
    try:
        exec(case)
    except Exception as error:
        print(type(error).__name__, error)
    print({SEPARATOR!r})
"""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "cases.py")
        program.write_text(PRELUDE + runner, encoding="utf-8")
        run = subprocess.run([*interpreter, program], stdout=subprocess.PIPE, encoding="utf-8")
    return (run.stdout.split(SEPARATOR + "\n") + [""] * len(cases))[: len(cases)]


def compare(title: str, pupitre: str, count: int, generate: Callable[[], str]) -> bool:
    cases = sorted((generate() for _ in range(count)), key=len)
    results = zip(cases, outputs([sys.executable, "-Wignore"], cases), outputs([pupitre], cases))
    different = [result for result in results if result[1] != result[2]]
    for case, expected, actual in different[:20]:
        print(f"{case}\n# CPython:\n{expected}# pupitre:\n{actual}")
    print(f"{title}: {count - len(different)} of {count} agree")
    return not different


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pupitre")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    agreements = [
        compare(title, options.pupitre, options.count, lambda: expand(grammar, "start", 3, chance))
        for title, grammar in [("expressions", EXPRESSIONS), ("programs", PROGRAMS)]
    ]
    sys.exit(not all(agreements))


if __name__ == "__main__":
    main()
