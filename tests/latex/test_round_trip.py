"""Reading what we typeset gives the same terms."""

import random

from certify.kernel.core.terms import MINUS_ONE, add, mul, power, rebuild
from certify.kernel.syntax.statement import Statement
from certify.latex.context import Context
from certify.latex.documents import typed
from certify.latex.formulas import read_formula
from certify.typeset.calls import CALLS
from certify.typeset.latex import typeset
from certify.typeset.layout import Formula

NAMES = [
    "x",
    "y",
    "alpha",
    "gamma_",
    "x_1",
    "x_prime",
    "y_1_prime",
    "rate",
    "max_rate",
    "t_max",
    "Delta",
    "d",
]
ATOMS = [*NAMES, "7", "0.25", "pi", "e", "euler", "a[n + 1]", "b[n - 1, 2]"]
PAIRED = "min max mod binomial beta xlogy uppergamma lowergamma expint besselj besseli besselk"
FORMS = [
    *(f"{name}({{}}, {{}})" for name in PAIRED.split()),
    *(f"{name}({{}})" for name in CALLS if name not in (*PAIRED.split(), "polygamma", "lambertw-1")),
    *["{}+{}", "{}-{}", "{}*{}", "{}/{}", "({})*({})", "({})/({})", "(-{})", "({})^({})", "{}-({})"] * 8,
    *[
        "polygamma(2, {})", "lambertw({}, -1)", "if({} < 1, {}, 0)", "if(x > 0, {}, if(y > 0, {}, 1))",
        "sum(c[k] + {}, k, 1, n)", "prod(k + {}, k, n, inf)", "integral(u*({}), u, 0, {})",
        "limit(u + {}, u, 0, right)", "limit(u*({}), u, inf)", "diff(u*({}), u)", "diff(u + {}, u, 2, {})",
    ] * 3,
]  # fmt: skip
# A letter alone does not say that it is one of these.
MEANINGS = {"H": "harmonic", "E": "expint", "I": "besseli", "K": "besselk"}

RELATIONS = ["{} < {}", "0 <= {} != {}", "{} = {}", "{} in (0, {}]", "{} in [{}, inf)"]
CONNECTED = ["({}) and ({})", "({}) or ({})", "({}) implies ({})", "({}) iff ({})", "not ({})"]


def expression(generator, depth):
    if depth <= 0:
        return generator.choice(ATOMS)
    return generator.choice(FORMS).format(*(expression(generator, depth - step) for step in (1, 2)))


def formula(generator, depth):
    if depth <= 0:
        return generator.choice(RELATIONS).format(
            *(expression(generator, generator.randrange(4)) for _ in "lr")
        )
    form = generator.choice([*CONNECTED, "all(z[j] > 0 and ({}), j, 1, n)"])
    return form.format(*(formula(generator, depth - step) for step in (1, 2)))


def flat(value):
    """Print does not show how a product or a sum is grouped."""
    args, bodies = [flat(arg) for arg in value.args], [flat(body) for body in value.bodies]
    if value.op == "pow" and args[1] is MINUS_ONE and args[0].op == "mul":
        return mul(*(power(factor, MINUS_ONE) for factor in args[0].args))
    if value.op not in ("add", "mul"):
        return rebuild(value, args, bodies)
    parts = [part for arg in args for part in (arg.args if arg.op == value.op else [arg])]
    return (add if value.op == "add" else mul)(*parts)


def terms(text):
    return [(flat(link.left), link.op, flat(link.right)) for link in Statement(text).links]


def reading_of(text):
    (math,) = typed(typeset(Formula(text))).items
    context = Context(variables=set(NAMES), meanings=MEANINGS)
    return read_formula(math.tokens, context, claimed=True, declaring=False).text


def test_reading_what_we_typeset_gives_the_same_terms():
    generator = random.Random(0)
    for number in range(200):
        text = formula(generator, number % 5 - 2)
        assert terms(reading_of(text)) == terms(text), text
