"""Hints for a line that Python cannot read.

Python's words for these change between versions, so most patterns look at the line itself.
"""

import keyword
import re

from antsim.engine.slips.wording import DICT_COLON, closest

KEYWORDS = ("return", "import", "from", "def", "class", "while", "for", "elif", "else")
BLOCKS = r"(?:if|elif|else|for|while|def|class|try|except)\b"
CONDITION = r"(?:if|elif|while|return)\b"

# A pattern for Python's message, and the hint. `\1` stands for the pattern's first group.
BY_MESSAGE = [
    (r"'\(' was never closed", "A bracket in this line is never closed. Add the missing `)`."),
    (r"'\[' was never closed", "A bracket in this line is never closed. Add the missing `]`."),
    (
        r"'\{' was never closed|expecting '\}'",
        "A curly bracket is never closed. Add the missing `}`.",
    ),
    (r"unmatched '(.)'", r"This `\1` closes nothing. Remove it, or add its opening bracket."),
    (
        r"does not match opening",
        "The brackets do not pair up. Close each with one of its own kind.",
    ),
    (
        r"unterminated",
        "A text is never closed. End it with the same quotation mark that begins it.",
    ),
    (
        r"invalid character '[\u2018-\u201e\xb4]'",
        "These are typographic quotes. Type plain ones: \" or '.",
    ),
    (
        r"invalid (?:non-printable )?character",
        "Python does not know this sign. Delete it, and type plain signs such as `-`, `*` or `<=`.",
    ),
    (
        r"expected an indented block .*line (\d+)",
        r"The lines that belong to line \1 must be indented by four more spaces than it. If "
        "there are none yet, write `pass`.",
    ),
    (
        r"unexpected indent",
        "This line is indented too far. Line it up with the one above, or end that one with a "
        "colon.",
    ),
    (
        r"unindent|inconsistent use of tabs",
        "This line does not line up with any above it. Indent each level by exactly four spaces.",
    ),
    (
        r"'return' outside",
        "`return` belongs in a function. Indent it, so that it is under its `def`.",
    ),
    (
        r"'(break|continue)' (?:outside|not properly)",
        r"`\1` works only in a loop. To end a function early, use `return`.",
    ),
    (
        r"positional argument follows",
        "After an argument with a name, all others need theirs too. Add the name, or move this "
        "one to the front. A pair has its own brackets: `size=(90, 60)`.",
    ),
    (r"keyword argument repeated", "The same argument is given twice. Leave one out."),
    (
        r"default argument|without a default follows",
        "Parameters with a default value come last. Move them to the end.",
    ),
    (r"leading zeros", "Write the number without the 0 in front, or with a point, as in `0.5`."),
]

# A pattern for the line, and the hint. The line has lost its comment, and its strings are empty.
BY_LINE = [
    (r"^return\s*=", "`return` needs no `=`: the value comes right after it."),
    (r"^(?:else\s*if|elseif|elsif)\b", "In Python, write `elif` for this."),
    (
        r"^else\s+[^:\s]|^else\(",
        "`else` takes no condition. Write `else:`, or `elif` with the condition.",
    ),
    (r"^(?:el)?if\s*:", "A condition is missing here. Add one, or write `else:`."),
    (
        r"^(If|Elif|Else|For|While|Def|Class|Return|Import|From|IF|ELSE)\b",
        r"Write `\1` in small letters.",
    ),
    (r"\b(AND|OR|NOT|And|Or|Not)\b", r"Write `\1` in small letters."),
    (r"&&|\|\||!(?!=)", "Python uses the words `and`, `or` and `not`, and `!=` for unequal."),
    (r"=([<>])", r"The equals sign comes last: write `\1=`."),
    (r"[<>=!]\s+=|<>|===", "Write a comparison as `==`, `!=`, `<=` or `>=`, with no space inside."),
    (r"([\w.]+)([+-])\2\s*;?$", r"Python has no `\2\2`: write `\1 \2= 1`."),
    (r"^//", "A comment starts with `#`."),
    (r"^print\s+[^(=]", "`print` needs brackets round what it shows: `print(...)`."),
    (r"^def\s+(\w+)\s*:?$", r"A `def` needs brackets for its parameters: `def \1(ant):`."),
    (
        r"^(?:def|class)\s+\w+[ .-]+\w",
        "A name cannot hold spaces, dots or dashes. Join its words with `_`.",
    ),
    (
        r"^def\b[^=]*(?:\w\.\w|[(,]\s*[\d\"])",
        "The brackets of a `def` hold only names. Values belong in the call.",
    ),
    (r"^(?:function|func|define|fun)\s", "A function starts with `def`."),
    (
        r"^(?:int|float|str|bool|var|let)\s+(\w+)\s*=",
        r"A variable needs no word in front: write `\1 = ...`.",
    ),
    (
        r"^for\b(?!.*\bin\b)",
        "A loop is written `for item in items:`, or `for number in range(10):`.",
    ),
    (
        rf"^{BLOCKS}.*(?:\{{|\bthen:?|;)$",
        "Python needs just a colon at the end of this line, and the next lines indented.",
    ),
    (
        rf"^{CONDITION}(?:[^(]|\([^=]*\)|(?<=\s)\(|(?<=if)\()*?(?<![=<>!])=(?!=)",
        "One `=` assigns. To compare, write `==`.",
    ),
    (
        r"\b(?:and|or)\s*(?:[<>]|[=!]=)",
        "Each side of `and` or `or` is a whole comparison, as in `x > 1 and x < 9`.",
    ),
    (rf"^{BLOCKS}[^:]*$", "This line needs a colon at the end."),
    (
        r"^(else|elif)\b.*:$",
        r"`\1` must line up with its `if`, with only indented lines between them. `else` comes "
        "last.",
    ),
    (
        r"^([\w.]+\(.*\)):$",
        "Only lines such as `if` and `def` end in a colon. Put that word in front, or remove "
        "the colon.",
    ),
    (
        r"^(class|lambda|from|in|is|pass|global)\s*=",
        r"`\1` is a word of Python's own. Choose another name.",
    ),
    (
        r"(?<![\w.])(\d+)([a-zA-Z_]\w*)",
        r"A name cannot start with a digit. To multiply, write `\1 * \2`.",
    ),
    (
        r"^([^=]*[-+*/][^=]*?)\s*=\s*([a-zA-Z_]\w*)$",
        r"The name stands on the left of `=`: write `\2 = \1`.",
    ),
    (r"^(\w+) (\w+)\s*=[^=]", r"A name cannot hold a space: write `\1_\2`."),
    (r"^(\w+\.\w+) ([-\w\"].*)", r"A call needs brackets round its arguments: `\1(...)`."),
    (
        r"\w(?<!if)(?<!and)(?<!or)(?<!is)(?<!while)(?<!return) not (?!in\b)\w",
        "`not` comes before the whole question: `not ant.carrying`.",
    ),
    (
        r"^[^[{]*\([^[{]*[\d)] ?: ?[\d(]|[\d)] x [\w(]",
        "Python multiplies with `*`, and divides with `/`.",
    ),
    (r"\{[^:}]*=", DICT_COLON),
    (
        r"\blambda\b[^:]*$",
        "A `lambda` needs its parameter and a colon: `lambda other: other.carrying`.",
    ),
    (
        r"\d\s*%\s*[,)]|\d%$",
        "`%` is the remainder in Python. Write a share as a decimal, such as `0.1`.",
    ),
]

# Patterns for Python's message again, for when nothing else fits.
OTHERWISE = [
    (
        r"cannot (?:assign|contain assignment)|illegal expression",
        "Only a name can stand on the left of `=`. To compare, write `==`. To call a function, "
        "leave out the `=`.",
    ),
    (
        r"forgot a comma",
        "Something is missing between two values: a comma, an operator such as `+`, or quotes "
        "round a text.",
    ),
    (
        r"",
        "Python cannot read this line at the mark. Look there for a missing comma, bracket, "
        "quote or operator, and start a comment with `#`.",
    ),
]


def unreadable(error: SyntaxError) -> str | None:
    without_texts = re.sub(r"\"[^\"]*\"|'[^']*'", '""', error.text or "")
    line, message = without_texts.partition("#")[0].strip(), str(error.msg)
    hint = first_hint(BY_MESSAGE, message) or misspelt_keyword(line) or first_hint(BY_LINE, line)
    return hint or first_hint(OTHERWISE, message)


def first_hint(table: list[tuple[str, str]], subject: str) -> str | None:
    for pattern, hint in table:
        if found := re.search(pattern, subject):
            return found.expand(hint)
    return None


def misspelt_keyword(line: str) -> str | None:
    start = re.match(r"([a-z]+)(?: [\w(\"-]|:$)", line)
    if not start or keyword.iskeyword(start[1]) or start[1] in ("elseif", "print"):
        return None
    match = closest(start[1], KEYWORDS, 0.66)
    return match and f"Python does not know `{start[1]}` here: did you mean `{match}`?"
