"""The strategies, in the order in which they are tried. docs/contributing.md says how to add one.

The rule of the order: what is quick comes before what is slow, and what leaves an equivalent goal comes
before what may leave a false one. A strategy has several rows if it is worth an early try on some goals.
"""

from __future__ import annotations

from ..kernel.core.terms import ZERO
from . import catalogue as by
from .rows import Budget, Row, Skip, Stage
from .shape import Shape

SHARE, SHARES = Budget.SHARE, Budget.SHARES


def _may_turn_round(g: Shape) -> bool:
    return bool(g.constraints) and g.outermost and not g.comes_from(by.contraposition)


# The first of these that applies settles the goal, as none of them loses anything. A goal to which none
# applies has one target, whose term is taken to be defined.
PREPARATION = (
    Row(by.empty_box, lambda g: g.context.void),
    Row(by.signs, lambda g: g.open_target is None),
    Row(by.narrowing, lambda g: g.narrows),
    Row(by.conditions, lambda g: g.scoped == "if"),
    Row(by.differentiating, lambda g: g.scoped == "diff"),
    Row(by.pole_cases, lambda g: g.beside_poles),
    Row(by.definedness, lambda g: g.open_target and g.open_target.op == "defined"),
    Row(by.splitting_targets, lambda g: len(g.goal.targets) > 1),
)

# The normal form alone, and then with the facts that it does not know.
_IDENTITIES = (
    # First for numbers, since each normal form of an arctangent is slow, and this needs the fewest.
    Row(by.sine_of_sum, lambda g: not g.names),
    Row(by.zero_normal_form),
    Row(by.sine_zeros),
    Row(by.gamma_values, lambda g: g.has_gamma),
    Row(by.gamma_facts),
    Row(by.vanishing_period, lambda g: g.has_gamma and g.names, SHARE),
    Row(by.algebraic_numbers, budget=SHARE),
    Row(by.sine_of_sum, lambda g: g.names),
    Row(by.exponential_of_sum),
)
# It only adds hypotheses, so the goal that it leaves has been through all the rows below.
_POSITIVE_ARGUMENTS = Row(by.positive_arguments, skips=Skip.EVERYTHING)
# One root goes by a power. Several go by their tangents, which leave far smaller polynomials than their
# equations would. These rows count their own work.
_SQUARES = (
    Row(by.common_power, lambda g: g.has_roots),
    Row(by.root_tangents, lambda g: g.has_roots),
    Row(by.sums_of_squares),
)
# For equations that have few solutions in integers, or none.
_WHOLE_SOLUTIONS = (
    Row(
        by.congruences,
        lambda g: g.equates_integers or (g.op == "!=" and g.names and g.signs.integral(g.term)),
    ),
    Row(
        by.integer_ranges,
        lambda g: g.equates_integers and not g.comes_from(by.integer_ranges),
        SHARE,
        depth=1,
    ),
)

STAGES = (
    # Integers in angles and exponents hide from calculus and from the normal form: remove them.
    Stage(
        Row(by.integer_arithmetic, lambda g: g.has_floor and (g.has_signed_power or g.turns_by_integers)),
        Row(by.negative_base, lambda g: g.has_signed_power),
        Row(by.whole_periods, lambda g: g.turns_by_integers),
        Row(by.residues, lambda g: g.turns_by_integers),
        Row(by.shifting_angle, lambda g: g.assumptions and g.has_wave),
        when=lambda g: g.context.integers and g.op != "integer",
    ),
    # So do floors. Naming them loses nothing, and leaves a goal for all the stages below.
    Stage(
        Row(by.zero_normal_form, lambda g: g.seems_zero),
        Row(by.whole_periods),
        Row(by.integer_arithmetic),
        Row(by.ignoring_floors, budget=SHARE),
        Row(by.residues),
        Row(by.inverses, lambda g: g.op != "="),
        Row(by.floor_values),
        Row(by.few_boxes, lambda g: g.names and g.op != "=" and g.on_a_box, SHARE),
        Row(by.both_bounds, lambda g: g.op == "=" and (g.signs.integral(g.term) or g.on_a_box)),
        Row(by.floor_argument),
        Row(by.floor_estimate, budget=SHARE),
        Row(by.fractional_part, budget=SHARE),
        Row(by.naming_floors, lambda g: g.names and g.on_a_box, SHARE),
        Row(by.naming_floors, lambda g: not g.names or not g.on_a_box),
        Row(by.boxes, lambda g: g.names and g.op != "=" and g.on_a_box),
        when=lambda g: g.op != "integer" and g.has_floor,
        final=True,
    ),
    # No enclosure of 1 - normcdf(x) is of use far out.
    Stage(Row(by.upper_tails), when=lambda g: g.hides_a_tail),
    # These functions are opaque to the rows below. Each row here leaves a goal with one call less.
    Stage(
        Row(by.modest_precision, lambda g: not g.names),
        Row(by.zero_normal_form, lambda g: g.op in ("=", ">=") and g.seems_zero),
        Row(by.hypothesis, lambda g: g.assumptions),
        Row(by.few_boxes, lambda g: g.names and g.op != "=" and g.on_a_closed_box, SHARE),
        Row(by.expint_at_zero, lambda g: g.has_expint),
        Row(by.expint_recurrence, lambda g: g.has_expint, SHARES),
        Row(by.expint_integral, lambda g: g.has_expint and g.op != "!=", SHARES),
        Row(by.expint_slope, lambda g: g.has_expint and g.op in (">", ">="), SHARES, depth=1),
        Row(by.lambert_variable, lambda g: "lambertw" in g.special, SHARES),
        Row(by.lambert_bound, lambda g: "lambertw" in g.special and g.op != "!=", SHARES),
        Row(by.lambert_equation, lambda g: "lambertw" in g.special, SHARES),
        Row(by.zeta_series, lambda g: "zeta" in g.special and (g.names or g.op == "="), SHARES),
        when=lambda g: g.special and g.op != "integer" and (g.names or g.too_close),
    ),
    # The difference of an integrand and a slope has a power and an exponential for factors.
    Stage(
        Row(by.passing_on_bounds, lambda g: g.assumptions, SHARES),
        Row(by.factors, lambda g: not g.comes_from(by.factors) and not g.algebraic, SHARE),
        Row(by.squaring, lambda g: g.has_roots and g.algebraic, SHARE, depth=1),
        when=lambda g: g.comes_from(by.expint_integral) and not g.has_expint,
    ),
    # Cases leave many goals that are linear but for abs, min and max. Elimination decides them at once.
    Stage(Row(by.integer_arithmetic), when=lambda g: g.comes_from(by.conditions) and g.piecewise_linear),
    # The verdict `undefined` asks for an absurdity from the assumption that a term has a value.
    Stage(Row(by.missing_value), when=lambda g: g.term is ZERO and g.op == ">" and g.context.hypotheses),
    # No variables. Exact arithmetic comes before high precision, which never ends if the sides are equal.
    Stage(
        Row(by.hypothesis, lambda g: g.context.hypotheses),
        Row(by.modest_precision),
        when=lambda g: not g.names,
    ),
    Stage(
        Row(by.simplifying),
        Row(by.logarithms),
        Row(by.strict_sign, lambda g: g.op == "!="),
        when=lambda g: not g.names and g.overflowing,
    ),
    Stage(
        *_IDENTITIES,
        Row(by.simplifying),
        # For powers that are too large to multiply out.
        Row(by.both_bounds, lambda g: g.op == "=" and not g.has_gamma),
        Row(by.logarithms, lambda g: not g.has_gamma),
        Row(by.real_arithmetic, lambda g: g.op != "integer"),
        Row(by.high_precision, lambda g: g.op not in ("=", "integer")),
        when=lambda g: not g.names and g.too_close,
    ),
    # A false constant, as in a proof that a claim is vacuous, can still follow from the hypotheses.
    Stage(
        Row(by.linear_arithmetic, lambda g: g.assumptions),
        Row(by.integer_arithmetic, lambda g: g.assumes_of_integers),
        Row(by.real_arithmetic, lambda g: g.assumptions and g.op != "integer"),
        *_WHOLE_SOLUTIONS,
        Row(by.contradiction, lambda g: g.assumptions, SHARE),
        when=lambda g: not g.names,
        final=True,
    ),
    # No enclosure shows that a term is an integer, or that it is zero.
    Stage(Row(by.simplifying), when=lambda g: g.op == "integer", final=True),
    Stage(
        *_IDENTITIES,
        _POSITIVE_ARGUMENTS,
        Row(by.binomial_zeros, lambda g: g.has_gamma and g.context.integers),
        Row(by.hypothesis),
        Row(by.integer_arithmetic, lambda g: g.assumes_of_integers),
        # It does not look inside calls, where a variable's definition may be all that is needed.
        Row(by.equations, lambda g: not g.rational_in_roots and g.has_samples, SHARE),
        Row(by.real_arithmetic, lambda g: g.assumptions),
        *_WHOLE_SOLUTIONS,
        Row(by.equations),
        Row(by.solving, lambda g: g.assumptions, SHARE, depth=1),
        Row(by.branches),
        Row(by.elimination, depth=1),
        Row(by.both_bounds, depth=1),
        when=lambda g: g.op == "=",
        final=True,
    ),
    # Without samples, the rows below could not tell a promising subgoal from a false one.
    Stage(Row(by.real_arithmetic), when=lambda g: g.assumptions and not g.has_samples),
    Stage(*_WHOLE_SOLUTIONS, when=lambda g: g.context.integers),
    # An identity that is stated as an inequality would use up every box.
    Stage(
        Row(by.simplifying), *_IDENTITIES, _POSITIVE_ARGUMENTS, when=lambda g: g.op == ">=" and g.seems_zero
    ),
    # From the second round on. The rows below would solve the constraints, and so lose the symmetry.
    Stage(*_SQUARES, when=lambda g: g.worth_squares and g.rational_in_roots and not g.on_a_closed_box),
    # Take the goal apart as it is written. Only the first loads the normal form.
    Stage(
        Row(by.real_arithmetic, lambda g: g.multivariate and g.constrained_by_corners),
        Row(by.excluded_zeros, lambda g: g.op == "!=" and g.term.op in ("sin", "cos") and g.assumptions),
        Row(by.equations_for_own_variables, lambda g: g.assumptions),
        Row(by.contraposition, lambda g: g.op == "!=" and g.vanishes_linearly, SHARE, depth=1),
        Row(by.branches),
        Row(by.signs_of_parts),
        Row(by.like_sides, lambda g: g.op == ">=" and g.has_variable_exponents, SHARE),
        Row(by.strict_sign, lambda g: g.op == "!="),
    ),
    # The target may restate a hypothesis, and is then tight along its whole boundary, where boxes fail.
    Stage(
        Row(by.few_boxes, lambda g: g.univariate and g.closed and not g.constraints),
        Row(by.hypothesis),
        when=lambda g: g.has_short_assumption,
    ),
    # The same goes for a boundary that no rational box has, or that is a curve.
    Stage(
        Row(by.real_arithmetic, lambda g: g.algebraic and g.on_a_box),
        Row(
            by.contraposition,
            lambda g: g.on_a_box and not g.comes_from(by.contraposition),
            SHARE,
            depth=1,
        ),
        when=lambda g: g.assumptions and g.constraints and g.in_own_variables and g.outermost,
    ),
    # Boxes would prove each turn of an angle anew.
    Stage(
        Row(by.simplifying),
        Row(by.naming_wave, budget=SHARE),
        Row(by.real_arithmetic, lambda g: g.multivariate and g.outermost and g.rational_in_waves),
        Row(by.period),
        when=lambda g: g.depth > 0 and g.many_turns,
    ),
    # Most claims on a box end here. Boxes multiply with each variable, so peel the term if a few do not do.
    Stage(
        Row(by.few_boxes, lambda g: g.multivariate, depth=1),
        Row(by.logarithms, lambda g: g.multivariate and g.closed, depth=1),
        Row(by.inner_bound, lambda g: len(g.names) > 2 and g.closed, depth=1),
        Row(by.conjugate, lambda g: len(g.names) > 2 and g.closed, depth=1),
        Row(by.boxes, lambda g: g.closed or g.univariate),
        when=lambda g: g.on_a_box,
    ),
    # The classical inequalities. Means leave the spelling alone, so they come before the rows that change it.
    Stage(
        Row(by.weighted_means, lambda g: g.algebraic and g.has_variable_exponents),
        Row(by.tangent_lines, lambda g: g.constraints and g.outermost, SHARE),
        when=lambda g: g.multivariate and g.depth > 0,
    ),
    Stage(*_SQUARES, when=lambda g: g.worth_squares and g.rational_in_roots and g.on_a_closed_box),
    # The goal is tight, unbounded or constrained. Exact methods, which end soon whether or not they succeed.
    Stage(
        Row(by.binomial_zeros, lambda g: g.has_gamma and g.context.integers),
        Row(by.vanishing_base),
        _POSITIVE_ARGUMENTS,
        Row(by.hypothesis),
        Row(by.simplifying),
        Row(by.cancelling_variables),
        Row(by.linear_arithmetic, lambda g: g.constraints),
        Row(
            by.integer_arithmetic,
            lambda g: (
                (g.assumes_of_integers and (g.algebraic or g.constraints))
                or (g.op == "!=" and g.context.integers)
            ),
        ),
        Row(by.real_arithmetic, lambda g: g.constraints),
        Row(by.solving, lambda g: g.constraints, SHARE, depth=1),
        Row(by.slack_variable, lambda g: g.constraints and g.algebraic, SHARE, depth=1),
        Row(
            by.products,
            lambda g: (g.constraints and g.depth > 2 and not g.has_gamma) or (g.algebraic and g.multivariate),
            SHARE,
            depth=1,
        ),
        Row(by.ordering_variables, lambda g: g.multivariate, SHARE, depth=1),
        Row(by.contraposition, lambda g: (g.algebraic or g.univariate) and _may_turn_round(g), SHARE),
    ),
    # Boxes cannot close around a zero. Newton's method soon tells whether there is one.
    Stage(Row(by.inner_zeros, depth=1), when=lambda g: g.few_bounded and not g.comes_from(by.inner_zeros)),
    # In one variable, boxes with series at the ends and at the zeros are nearly complete.
    Stage(
        Row(by.logarithms, depth=1),
        Row(by.boxes),
        Row(by.naming_core, budget=SHARE, depth=1),
        Row(by.tangency, depth=1),
        when=lambda g: g.on_a_line,
    ),
    # In many variables most rows below take seconds to fail on what sums of squares prove at once.
    Stage(
        Row(by.elimination, budget=SHARE),
        Row(by.squaring, lambda g: g.has_roots, SHARE),
        when=lambda g: g.awaits_squares,
        final=True,
    ),
    # Reductions. Each leaves goals that are searched in their turn, and so gets only a share of the work.
    Stage(
        # A target that has calls in common with a hypothesis keeps its spelling as long as it can.
        # Any other is handed on whole to a plainer spelling, on which the rows below are then tried.
        Row(by.elimination, lambda g: g.shares_calls, SHARE),
        Row(by.naming_argument, budget=SHARE),
        Row(by.logarithms_of_products, lambda g: not g.shares_calls, skips=Skip.STAGE),
        # Samples tell at once whether a summand can be spared. The logarithm of the whole sum is far harder.
        Row(by.leading_summand, lambda g: g.multivariate, SHARE),
        Row(by.logarithms, lambda g: not g.multivariate or g.shares_calls, SHARE),
        # It would undo the logarithms.
        Row(by.exponentials, lambda g: not g.comes_from(by.logarithms, by.logarithms_of_products), SHARE),
        Row(by.shortening, lambda g: not g.shares_calls, skips=Skip.STAGE),
        Row(by.shortening, lambda g: g.shares_calls, SHARE),
        # These leave smaller terms, or fewer variables. Ratios of ratios would go round in a circle.
        Row(by.factors, lambda g: not g.factors_grow, SHARE),
        Row(by.elimination, lambda g: not g.shares_calls, SHARE),
        Row(by.homogeneity, lambda g: g.multivariate and g.in_own_variables, SHARE),
        # It soon ends if the tangent is too weak, and otherwise leaves a goal that is linear in a variable.
        Row(by.gamma_tangent, lambda g: g.multivariate and g.has_gamma, SHARE),
        # A difference removes the Gamma family, which a derivative only turns into its next member.
        Row(by.telescoping, budget=SHARE),
        # No derivative removes the three calls of a binomial coefficient. With fewer logarithms the bound is
        # not of Stirling's form, and a derivative is the likelier way.
        Row(by.stirling, lambda g: g.multivariate and g.outermost and g.like_binomial, SHARE),
        Row(by.monotonicity, budget=SHARE),
        # Clearing denominators multiplies each logarithm by a polynomial, so no derivative removes it.
        Row(by.factors, lambda g: g.factors_grow, SHARE),
        # In several variables, the logarithm of a sum has a worse derivative than the sum.
        Row(by.logarithms, lambda g: g.multivariate and not g.shares_calls, SHARE),
        # These give up some slack, or suit few goals.
        Row(by.separating_summands, lambda g: g.multivariate, SHARE),
        Row(by.gamma_recurrence, lambda g: g.multivariate, SHARE),
        Row(by.tangents, budget=SHARE),
        Row(by.concavity, budget=SHARE),
        Row(by.stirling, lambda g: g.multivariate and g.outermost and not g.like_binomial, SHARE),
        Row(by.gamma_facts, budget=SHARE),
        # For goals that are tight along curves or edges. They plan at length, so plainer ways come first.
        Row(
            by.sign_chart,
            lambda g: g.multivariate and g.outermost and not g.comes_from(by.telescoping),
            SHARE,
        ),
        Row(by.smoothing, lambda g: g.multivariate and g.outermost, SHARE),
        Row(by.edges, lambda g: g.few_bounded, SHARE),
        # These leave more goals than they take, or larger terms.
        Row(by.first_integer, budget=SHARE),
        Row(by.disequation, budget=SHARE),
        Row(by.contraposition, lambda g: g.multivariate and not g.algebraic and _may_turn_round(g), SHARE),
        Row(by.conjugate, budget=SHARE),
        Row(by.squaring, lambda g: g.multivariate, SHARE),
        Row(by.inner_bound, budget=SHARE),
        Row(by.limit, budget=SHARE),
        Row(by.naming_wave, budget=SHARE),
        Row(by.fixing_argument, lambda g: len(g.names) == 2 and g.in_own_variables, SHARE, depth=3),
        Row(
            by.derivatives_at_fixed_argument,
            lambda g: len(g.names) == 2 and g.in_own_variables and g.outermost,
            SHARE,
        ),
        when=lambda g: g.depth > 0,
    ),
    # Last resorts: undo the names that were given, and spend boxes where they seldom succeed.
    Stage(
        Row(by.equations, lambda g: g.assumptions),
        Row(by.common_power, lambda g: g.worth_squares and not g.rational_in_roots and g.has_roots),
        Row(by.sums_of_squares, lambda g: g.worth_squares and not g.rational_in_roots),
        Row(by.real_arithmetic, lambda g: g.algebraic and g.outermost),
        Row(by.boxes),
        Row(by.sectors, lambda g: len(g.names) == 2, depth=2),
        Row(by.contradiction, lambda g: g.constraints),
    ),
)

_INDUCTION = Row(
    by.induction,
    lambda g: not g.comes_from(by.induction, by.growing_products, by.termwise, by.potentials),
    SHARES,
    depth=2,
)

# A goal with sums or sequences takes these rows instead of all the above, until it is one about numbers.
INDEXED = (
    Stage(Row(by.empty_box), when=lambda g: g.context.void, final=True),
    Stage(Row(by.signs), when=lambda g: g.open_target is None, final=True),
    Stage(Row(by.ranges), Row(by.empty_ranges)),
    Stage(when=lambda g: g.fails_in_a_small_case, final=True),
    # These leave an equivalent goal that is plainer.
    Stage(
        Row(by.tidy_indices, skips=Skip.EVERYTHING),
        Row(by.writing_out, skips=Skip.EVERYTHING),
        Row(by.few_terms, skips=Skip.EVERYTHING),
        Row(by.failing_index, skips=Skip.EVERYTHING),
        Row(by.each_index, skips=Skip.EVERYTHING),
    ),
    Stage(Row(by.analytic_terms), when=lambda g: g.indexed_analysis),
    Stage(Row(by.index_tests), when=lambda g: g.branches_in_targets, final=True),
    Stage(Row(by.defined_terms), when=lambda g: g.open_target and g.open_target.op == "defined", final=True),
    Stage(Row(by.splitting_targets), _INDUCTION, when=lambda g: len(g.goal.targets) > 1, final=True),
    Stage(
        Row(by.forgetting, budget=SHARE),
        Row(by.value_of_target, lambda g: not g.shown_defined, skips=Skip.EVERYTHING),
        Row(by.peeling, skips=Skip.EVERYTHING),
        Row(by.instances, budget=SHARE),
        Row(by.monotone_entries, lambda g: not g.comes_from(by.monotone_entries), SHARES),
    ),
    # An absurd target has no sum for the rows below to work on.
    Stage(Row(by.denying_a_sum, lambda g: g.term is ZERO and g.op == ">", depth=2)),
    # These lose nothing, and cost no depth.
    Stage(
        Row(by.row_sums, lambda g: not g.comes_from(by.row_sums), skips=Skip.EVERYTHING),
        Row(by.sides_of_size, lambda g: g.op != "=", SHARES),
        Row(by.common_terms, budget=SHARE),
        when=lambda g: g.op in (">", ">=", "="),
    ),
    # Reductions. What is sure of its case comes first, and guesses after it.
    Stage(
        Row(by.picking),
        Row(by.cutting, budget=SHARES),
        Row(by.recurrence, lambda g: g.comes_from(by.induction)),
        Row(by.termwise, budget=SHARES),
        Row(by.equal_sums, budget=SHARES),
        # Lemmas fail slowly, as each instance is tried in full. Where neighbours may cancel, they wait.
        Row(by.potentials, lambda g: g.has_neighbours and not g.comes_from(by.induction), SHARES),
        Row(by.lemma, budget=SHARES),
        Row(by.common_range, budget=SHARES),
        Row(by.multipliers, budget=SHARES),
        # A count collapses once it is the inner sum, whereas each potential leaves another double sum.
        Row(by.exchange, lambda g: g.counts_values and not g.comes_from(by.exchange), SHARES),
        Row(by.potentials, lambda g: not g.has_neighbours and not g.comes_from(by.induction), SHARES),
        Row(by.exchange, lambda g: not g.counts_values and not g.comes_from(by.exchange), SHARES),
        Row(by.inner_triangle, lambda g: g.op != "=", SHARES),
        Row(by.reindexing, budget=SHARES),
        Row(by.closed_form, lambda g: not g.term.free and not g.comes_from(by.sum_of_logarithms), SHARE),
        Row(by.antiderivative, lambda g: g.op != "=" and not g.comes_from(by.induction), SHARES),
        Row(by.closed_form, lambda g: not g.comes_from(by.sum_of_logarithms), SHARES),
        Row(by.multiplying_out, lambda g: not g.comes_from(by.multiplying_out), SHARES),
        Row(
            by.tangent_of_terms, lambda g: g.op != "=" and not g.comes_from(by.induction, by.termwise), SHARES
        ),
        Row(by.summed_products, lambda g: g.op != "=" and not g.comes_from(by.induction, by.termwise), SHARE),
        Row(by.logarithms_of_sides, lambda g: not g.comes_from(by.induction, by.logarithms_of_sides), SHARES),
        when=lambda g: g.depth > 0 and g.op in (">", ">=", "="),
    ),
    Stage(
        Row(by.bounding_sums, lambda g: not g.comes_from(by.bounding_sums), SHARE),
        _INDUCTION,
        Row(
            by.induction_for_entries,
            lambda g: (
                g.comes_from(by.termwise, by.potentials)
                and not g.comes_from(by.induction, by.induction_for_entries)
            ),
            SHARE,
            depth=1,
        ),
        Row(
            by.growing_products,
            lambda g: not g.comes_from(by.induction, by.growing_products),
            SHARES,
            depth=2,
        ),
        Row(
            by.summed_recurrence,
            lambda g: not g.comes_from(by.induction, by.termwise, by.summed_recurrence),
            SHARES,
            depth=2,
        ),
        Row(by.lemma_and_more, lambda g: not g.comes_from(by.induction, by.termwise), SHARES, depth=1),
        Row(
            by.sum_of_logarithms,
            lambda g: not g.comes_from(by.induction, by.growing_products),
            SHARES,
            depth=2,
        ),
        Row(by.adding_up),
    ),
)

# A goal with limits, series or integrals takes these rows instead, until each has a value or a name.
ANALYTIC = (
    Stage(Row(by.empty_box), when=lambda g: g.context.void, final=True),
    Stage(Row(by.signs), when=lambda g: g.open_target is None, final=True),
    Stage(Row(by.forgetting_analysis), when=lambda g: not g.analytic_targets),
    Stage(Row(by.divergence), when=lambda g: g.absurd),
    Stage(Row(by.analytic_tests), when=lambda g: g.analytic_tests, final=True),
    Stage(Row(by.naming_analysis), when=lambda g: not g.analytic_targets and g.analysis_bears),
    Stage(when=lambda g: not g.analytic_targets and not g.analysis_bears, final=True),
    Stage(Row(by.naming_analysis, budget=SHARE), when=lambda g: g.analytic_targets and g.context.hypotheses),
    Stage(Row(by.analytic_instances, skips=Skip.EVERYTHING), when=lambda g: g.indexed_analysis),
    Stage(Row(by.besselk, skips=Skip.EVERYTHING), when=lambda g: g.analytic_targets and not g.shown_defined),
    Stage(Row(by.integral_ends, skips=Skip.EVERYTHING), Row(by.integral_pieces, skips=Skip.EVERYTHING)),
    Stage(Row(by.parameter_tests), Row(by.integral_of_sum, lambda g: g.indexed_analysis)),
    # Enclosures and comparisons take a time that can be foreseen, and so come before closed forms.
    Stage(
        Row(by.analytic_enclosures, lambda g: "=" not in g.open_ops),
        Row(by.analytic_bounds, lambda g: g.one_inequality and g.analytic_targets, SHARES, depth=1),
        Row(by.analytic_values),
        Row(by.inner_values, lambda g: g.nested_limits, depth=1),
        Row(by.analytic_magnitude, lambda g: g.one_inequality and g.analytic_targets, SHARES, depth=2),
        Row(by.analytic_bounds, lambda g: g.open_ops == ["="] and g.analytic_targets, depth=1),
        Row(
            by.series_termwise,
            lambda g: g.analytic_targets and g.open_ops and not g.comes_from(by.series_termwise),
            depth=1,
        ),
        Row(by.limit_cases, lambda g: g.analytic_targets),
        Row(by.convergence, lambda g: not g.shown_defined),
        Row(by.splitting_targets, lambda g: len(g.goal.targets) > 1 and g.shown_defined),
        Row(by.order_of_limits, lambda g: g.one_inequality and g.analytic_targets, SHARES, depth=1),
        Row(by.analytic_signs, lambda g: len(g.goal.targets) == 1, depth=1),
        Row(by.limit_cases, lambda g: g.analytic_targets),
        Row(by.parameter_boxes, lambda g: g.one_inequality, SHARE),
    ),
)

ROWS = (*PREPARATION, *(row for stage in (*STAGES, *INDEXED, *ANALYTIC) for row in stage.rows))
