//! Finding examples and their outputs in each kind of document.

use proptest::prelude::*;

use super::*;

#[test]
fn a_blank_line_ends_the_output_unless_the_real_one_has_it() {
    assert_text(">>> print('a')  \na  \n\nb", "j");
    assert_text(">>> print('a\\n\\nb')\na\n\nb\n\nProse.", "j");
    assert_text(">>> print('a\\n\\nb')\na\n<BLANKLINE>\nb", "j");
    assert_text(">>> print('a\\n\\nb')\na\n\nc", "f");
    assert_text(">>> print('a\\nb')\na\n\nb", "f");
    assert_text(">>> x = 1\n\n2\n", "j");
    assert_text("Voici :\n    >>> 1\n    1\nEt la suite.", "j");
}

#[test]
fn a_copy_of_a_pdf_wraps_and_spaces_its_lines() {
    assert_text(">>> len('a \nb') \n3 ", "j");
    assert_text(">>> sum([1, 2, \n3]) \n6 \n\n 2 / 3 ", "j");
    assert_text(">>> 3 * 5 \n\n15 \n\n>>> 3 * 5 \n\n16 \n\n>>> 3 * 5\n\n 2 / 3", "afn");
    assert_text(">>> print('a\\nb')\n\na\n\nb\n\nFin.", "a");
    assert_text("\x0c>>>\u{a0}1\n1\u{a0}", "j");
    assert_text("Soit :\ndef f(x): \n    return x + 1 \n\nAlors :\n>>> f(1) \n2 ", "j");
}

#[test]
fn blocks_are_read_with_or_without_dots() {
    for block in [
        ">>> if 0:\n...     print(1)\n... else:\n...     print(2)\n...\n2",
        ">>> if 0:\n        print(1)\n    else:\n        print(2)\n2",
        ">>> if 0:\n    print(1)\nelse:\n    print(2)\n\n2",
        ">>> if 0:\n\tprint(1)\nelse:\n\tprint(2)\n\n\t\n2",
        ">>> if 0:\n>>>     print(1)\n>>> else:\n>>>     print(2)\n2",
        ">>>for i in (1,\n  2):\n    print(i)\n1\n2",
        ">>> print('''a\n\nb''')\na\n\nb",
        ">>> # un calcul\n>>> >>> 1\n1\n>>>",
    ] {
        assert_text(block, "j");
        assert_blocks(&[block], "j");
    }
    assert_blocks(&[">>> def f():\n        a = 1\n\n        return a\n>>> f()\n1"], "jj");
}

#[test]
fn ipython_sessions_are_read() {
    assert_text(
        "In [1]: x = 2\n   ...: print(x)\n2\n\nIn [12]: [x]\nOut[12]: \n[2]\n\nIn [3]: x\nOut[3]: 3",
        "jjf",
    );
    let traceback = format!(
        "In [1]: 1 / 0\n{}\nZeroDivisionError     Traceback (most recent call last)\n\n----> 1 1 / 0\n\n",
        "-".repeat(75)
    );
    assert_text(&format!("{traceback}ZeroDivisionError: division by zero\n\nProse."), "a");
}

#[test]
fn markdown_fences_are_found_wherever_they_stand() {
    for page in [
        "> ```python\n> >>> 1\n> 1\n> ```",
        "1. ```py\n   >>> 1\n   1\n   ```",
        "``` { .python title=\"a\" }\n>>> 1\n1\n```",
        "```\n>>> 1\n1\n```",
        "???+ note\n\t~~~~Python3\n\t>>> 1\n\t1\n\t~~~~",
        "Avec ```print``` :\n\n    >>> 1\n    1\n",
        "````markdown\n```python\n>>> 1\n2\n```\n````\n```python\n>>> 1\n1\n```",
        "```sql\n>>> 1\n2\n```\n<!--\n>>> 1\n2\n-->\n```pycon\n>>> 1\n1",
        "```python\nx = 1\n\n```python\n>>> x\n1\n```",
        ">>>>>>> 54a657a\n\n```python\r\n>>> 1\r\n1\r\n```\r\n",
    ] {
        assert_page(Format::Markdown, page, "j");
    }
}

#[test]
fn a_fence_may_mix_definitions_and_examples() {
    assert_blocks(
        &["def f():\n    return 1\n\n>>> f()\n1\n\ndef g():\n    return 2\n>>> g()\n2"],
        "jj",
    );
}

#[test]
fn a_fence_may_hold_code_and_remarks_without_prompts() {
    assert_blocks(&[">>> d = {}\n# Un ajout :\nd['a'] = 1\n>>> d\n{'a': 1}"], "jj");
    assert_blocks(
        &[
            ">>> def f(x):\n    return x\nn = f(1)\nfor i in (n, 2):\n    print(i)\n\nprint('a = 3')\n1\n2\na = 3",
        ],
        "j",
    );
    assert_blocks(
        &[">>> def f(): print('f(1)')\n>>> x = f()\nf(1)\n>>> 1\n1\nRemarque : voilà."],
        "jja",
    );
    assert_blocks(
        &[&format!(">>> 1\n1\n#{}\nremarque\n>>> 2\n2\n>> 3\n3", " longue".repeat(10))],
        "ajj",
    );
    assert_blocks(&[">>> x = 1\n# on obtient\nla pile est vide"], "f");
    assert_blocks(&[">>> 1\n1\n# puis\n2"], "f");
}

#[test]
fn docstrings_are_read_as_python_reads_them() {
    let module = r#"
def f():
    """>>> print('a\\nb')
    a
    b
    >>> f()
    1"""
    return 1

class A:
    def g(self):
        r'''
        >>> '\\'
        '\\'

        Prose.
        '''
# >>> 1
texte = """
>>> 1
2
"""
"#;
    let lines: Vec<usize> =
        assert_page(Format::Python, module, "jjj").iter().map(|finding| finding.line).collect();
    assert_eq!(lines, [3, 6, 13]);
}

#[test]
fn the_flags_given_to_testmod_hold_for_its_docstrings() {
    let module = "\"\"\"\n>>> print('a  b')\na b\n\"\"\"\ndoctest.testmod(optionflags=doctest.NORMALIZE_WHITESPACE)";
    assert_page(Format::Python, module, "j");
}

#[test]
fn latex_listings_follow_their_language() {
    let page = r"\lstset{language=C}
\begin{lstlisting}
>>> 1
2
\end{lstlisting}
\begin{lstlisting}[caption={A},
   language={[3]Python}]
>>> 1
1\end{lstlisting}
%\begin{verbatim}
>>> 1
2
\begin{minted}[linenos]{ocaml}
>>> 1
2
\end{minted}";
    assert_page(Format::Latex, page, "j");
}

#[test]
fn a_notebook_gives_cells_and_survives_magics() {
    let notebook = r#"{"cells": [
        {"cell_type": "code", "source": "%matplotlib inline\nx = 2"},
        {"cell_type": "markdown", "source": ["Voir :\n", "\n", "    >>> x\n", "    2"]}]}"#;
    let findings = assert_page(Format::Notebook, notebook, "j");
    assert_eq!((findings[0].cell, findings[0].line), (Some(2), 3));
    assert!(
        Document::parse("{}", Format::Notebook).unwrap_err().to_string().contains("carnet Jupyter")
    );
}

fn scraps() -> impl Strategy<Value = String> {
    let scraps: &[&str] = &[
        "\n",
        "\n",
        "\n",
        "\r",
        ">>> ",
        ">>> ",
        "... ",
        "...",
        "    ",
        "\t",
        "\u{a0}",
        "> ",
        "```",
        "```python\n",
        "\"\"\"",
        "'",
        "(",
        ")",
        "[",
        "{",
        "}",
        ":",
        ",",
        "\\",
        "#",
        "é",
        "’",
        "1",
        "x",
        "x = ",
        "def f():",
        "if x:",
        "else:",
        "@",
        "print(",
        "In [1]: ",
        "Out[1]:",
        "<BLANKLINE>",
        "Traceback",
        "NameError",
        "\\begin{verbatim}",
        "\\end{verbatim}",
    ];
    proptest::collection::vec(proptest::sample::select(scraps), 0..40)
        .prop_map(|scraps| scraps.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: proptest::test_runner::RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_findings_in_order(text in scraps()) {
        for format in [Format::Text, Format::Markdown, Format::Python, Format::Latex] {
            let findings = impatient().check(&Document::parse(&text, format).unwrap());
            prop_assert!(findings.is_sorted_by(|a, b| a.line < b.line));
        }
    }
}
