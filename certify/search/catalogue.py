"""The name of each strategy, and where it lives.

An entry imports its strategy when a row of the table first needs it, so that an easy claim loads neither the
normal form nor python-flint nor sympy. The tests load each entry, and call it on an example.
"""

from __future__ import annotations

from importlib import import_module

from .prover import Strategy


class Entry:
    """`logic.cases.by_branches` is a function of that module, and its name is `branches`."""

    def __init__(self, path: str) -> None:
        self._module, self._function = path.rsplit(".", 1)
        self.name = self._function.removeprefix("by_")
        self._strategy: Strategy | None = None

    def load(self) -> Strategy:
        if self._strategy is None:
            self._strategy = getattr(import_module(f".{self._module}", __package__), self._function)
        return self._strategy


algebraic_numbers = Entry("algebra.algebraic_numbers.by_algebraic_numbers")
sine_of_sum = Entry("algebra.angles.by_sine_of_sum")
factors = Entry("algebra.factors.by_factors")
gamma_facts = Entry("algebra.gamma.by_gamma_facts")
gamma_recurrence = Entry("algebra.gamma.by_gamma_recurrence")
gamma_values = Entry("algebra.gamma_values.by_gamma_values")
both_bounds = Entry("algebra.identities.by_both_bounds")
exponential_of_sum = Entry("algebra.identities.by_exponential_of_sum")
sine_zeros = Entry("algebra.identities.by_sine_zeros")
zero_normal_form = Entry("algebra.identities.by_zero_normal_form")
exponentials = Entry("algebra.logarithms.by_exponentials")
like_sides = Entry("algebra.like_sides.by_like_sides")
logarithms = Entry("algebra.logarithms.by_logarithms")
logarithms_of_products = Entry("algebra.logarithms.by_logarithms_of_products")
binomial_zeros = Entry("algebra.poles.by_binomial_zeros")
excluded_zeros = Entry("algebra.poles.by_excluded_zeros")
pole_cases = Entry("algebra.poles.by_pole_cases")
conjugate = Entry("algebra.radicals.by_conjugate")
squaring = Entry("algebra.radicals.by_squaring")
cancelling_variables = Entry("algebra.simplifying.by_cancelling_variables")
positive_arguments = Entry("algebra.simplifying.by_positive_arguments")
shortening = Entry("algebra.simplifying.by_shortening")
simplifying = Entry("algebra.simplifying.by_simplifying")
leading_summand = Entry("algebra.summands.by_leading_summand")
separating_summands = Entry("algebra.summands.by_separating_summands")
upper_tails = Entry("algebra.tails.by_upper_tails")

inner_values = Entry("analysis.bodies.by_inner_values")
order_of_limits = Entry("analysis.bodies.by_order_of_limits")
forgetting_analysis = Entry("analysis.naming.by_forgetting_analysis")
naming_analysis = Entry("analysis.naming.by_naming_analysis")
analytic_bounds = Entry("analysis.values.by_analytic_bounds")
analytic_enclosures = Entry("analysis.values.by_analytic_enclosures")
analytic_magnitude = Entry("analysis.values.by_analytic_magnitude")
analytic_signs = Entry("analysis.values.by_analytic_signs")
analytic_tests = Entry("analysis.values.by_analytic_tests")
analytic_values = Entry("analysis.values.by_analytic_values")
convergence = Entry("analysis.values.by_convergence")
divergence = Entry("analysis.values.by_divergence")

contradiction = Entry("assumptions.contradiction.by_contradiction")
contraposition = Entry("assumptions.contraposition.by_contraposition")
denying_a_sum = Entry("assumptions.denial.by_denying_a_sum")
equations = Entry("assumptions.equations.by_equations")
equations_for_own_variables = Entry("assumptions.equations.by_equations_for_own_variables")
solving = Entry("assumptions.equations.by_solving")
linear_arithmetic = Entry("assumptions.linear.by_linear_arithmetic")
products = Entry("assumptions.linear.by_products")
elimination = Entry("assumptions.multiples.by_elimination")
hypothesis = Entry("assumptions.multiples.by_hypothesis")

sign_chart = Entry("calculus.charts.by_sign_chart")
differentiating = Entry("calculus.derivatives.by_differentiating")
gamma_tangent = Entry("calculus.estimates.by_gamma_tangent")
stirling = Entry("calculus.estimates.by_stirling")
tangents = Entry("calculus.estimates.by_tangents")
limit = Entry("calculus.limits.by_limit")
telescoping = Entry("calculus.limits.by_telescoping")
vanishing_period = Entry("calculus.limits.by_vanishing_period")
concavity = Entry("calculus.monotonicity.by_concavity")
monotonicity = Entry("calculus.monotonicity.by_monotonicity")

integer_arithmetic = Entry("integers.arithmetic.by_integer_arithmetic")
congruences = Entry("integers.congruences.by_congruences")
floor_argument = Entry("integers.floors.by_floor_argument")
floor_estimate = Entry("integers.floors.by_floor_estimate")
floor_values = Entry("integers.floors.by_floor_values")
fractional_part = Entry("integers.floors.by_fractional_part")
ignoring_floors = Entry("integers.floors.by_ignoring_floors")
naming_floors = Entry("integers.floors.by_naming_floors")
inverses = Entry("integers.inverses.by_inverses")
integer_ranges = Entry("integers.ranges.by_integer_ranges")
negative_base = Entry("integers.residues.by_negative_base")
residues = Entry("integers.residues.by_residues")
shifting_angle = Entry("integers.residues.by_shifting_angle")
whole_periods = Entry("integers.residues.by_whole_periods")

parameter_boxes = Entry("integrals.boxes.by_parameter_boxes")
integral_ends = Entry("integrals.pieces.by_integral_ends")
integral_pieces = Entry("integrals.pieces.by_integral_pieces")
parameter_tests = Entry("integrals.pieces.by_parameter_tests")
analytic_instances = Entry("integrals.summed.by_analytic_instances")
analytic_terms = Entry("integrals.summed.by_analytic_terms")
integral_of_sum = Entry("integrals.summed.by_integral_of_sum")

boxes = Entry("intervals.bisection.by_boxes")
few_boxes = Entry("intervals.bisection.by_few_boxes")
high_precision = Entry("intervals.constants.by_high_precision")
modest_precision = Entry("intervals.constants.by_modest_precision")
inner_bound = Entry("intervals.inner_bound.by_inner_bound")
edges = Entry("intervals.tight_places.by_edges")
inner_zeros = Entry("intervals.tight_places.by_inner_zeros")

common_terms = Entry("lemmas.applying.by_common_terms")
lemma = Entry("lemmas.applying.by_lemma")
lemma_and_more = Entry("lemmas.applying.by_lemma_and_more")
exchange = Entry("lemmas.nested.by_exchange")
inner_triangle = Entry("lemmas.nested.by_inner_triangle")

limit_cases = Entry("limits.knowledge.by_limit_cases")
series_termwise = Entry("limits.knowledge.by_series_termwise")

branches = Entry("logic.cases.by_branches")
disequation = Entry("logic.cases.by_disequation")
first_integer = Entry("logic.cases.by_first_integer")
signs_of_parts = Entry("logic.cases.by_signs_of_parts")
strict_sign = Entry("logic.cases.by_strict_sign")
vanishing_base = Entry("logic.cases.by_vanishing_base")
conditions = Entry("logic.conditions.by_conditions")
definedness = Entry("logic.definedness.by_definedness")
narrowing = Entry("logic.narrowing.by_narrowing")
missing_value = Entry("logic.no_value.by_missing_value")
empty_box = Entry("logic.targets.by_empty_box")
signs = Entry("logic.targets.by_signs")
splitting_targets = Entry("logic.targets.by_splitting_targets")

tangent_lines = Entry("means.tangent_lines.by_tangent_lines")
weighted_means = Entry("means.weighted.by_weighted_means")

ordering_variables = Entry("polynomials.ordering.by_ordering_variables")

real_arithmetic = Entry("reals.proving.by_real_arithmetic")

besselk = Entry("special.bessel.by_besselk")
passing_on_bounds = Entry("special.ends.by_passing_on_bounds")
expint_at_zero = Entry("special.expint.by_expint_at_zero")
expint_integral = Entry("special.expint.by_expint_integral")
expint_recurrence = Entry("special.expint.by_expint_recurrence")
expint_slope = Entry("special.expint.by_expint_slope")
lambert_bound = Entry("special.lambert.by_lambert_bound")
lambert_equation = Entry("special.lambert.by_lambert_equation")
lambert_variable = Entry("special.lambert.by_lambert_variable")
zeta_series = Entry("special.zeta.by_zeta_series")

common_power = Entry("squares.direct.by_common_power")
sums_of_squares = Entry("squares.direct.by_sums_of_squares")
root_tangents = Entry("squares.tangents.by_root_tangents")

derivatives_at_fixed_argument = Entry("substitution.naming.by_derivatives_at_fixed_argument")
fixing_argument = Entry("substitution.naming.by_fixing_argument")
naming_argument = Entry("substitution.naming.by_naming_argument")
naming_core = Entry("substitution.naming.by_naming_core")
slack_variable = Entry("substitution.naming.by_slack_variable")
naming_wave = Entry("substitution.periods.by_naming_wave")
period = Entry("substitution.periods.by_period")
homogeneity = Entry("substitution.ratios.by_homogeneity")
sectors = Entry("substitution.ratios.by_sectors")
smoothing = Entry("substitution.smoothing.by_smoothing")
tangency = Entry("substitution.tangency.by_tangency")

adding_up = Entry("sums.binders.by_adding_up")
cutting = Entry("sums.binders.by_cutting")
defined_terms = Entry("sums.binders.by_defined_terms")
each_index = Entry("sums.binders.by_each_index")
failing_index = Entry("sums.binders.by_failing_index")
few_terms = Entry("sums.binders.by_few_terms")
index_tests = Entry("sums.binders.by_index_tests")
peeling = Entry("sums.binders.by_peeling")
writing_out = Entry("sums.binders.by_writing_out")
antiderivative = Entry("sums.closed_forms.by_antiderivative")
closed_form = Entry("sums.closed_forms.by_closed_form")
logarithms_of_sides = Entry("sums.closed_forms.by_logarithms_of_sides")
recurrence = Entry("sums.closed_forms.by_recurrence")
sum_of_logarithms = Entry("sums.closed_forms.by_sum_of_logarithms")
bounding_sums = Entry("sums.entries.by_bounding_sums")
instances = Entry("sums.entries.by_instances")
row_sums = Entry("sums.entries.by_row_sums")
tidy_indices = Entry("sums.indices.by_tidy_indices")
growing_products = Entry("sums.induction.by_growing_products")
induction = Entry("sums.induction.by_induction")
induction_for_entries = Entry("sums.induction.by_induction_for_entries")
empty_ranges = Entry("sums.linear.by_empty_ranges")
ranges = Entry("sums.linear.by_ranges")
monotone_entries = Entry("sums.monotone.by_monotone_entries")
multipliers = Entry("sums.multipliers.by_multipliers")
forgetting = Entry("sums.numbers.by_forgetting")
equal_sums = Entry("sums.rearranging.by_equal_sums")
multiplying_out = Entry("sums.rearranging.by_multiplying_out")
picking = Entry("sums.rearranging.by_picking")
reindexing = Entry("sums.rearranging.by_reindexing")
sides_of_size = Entry("sums.sizes.by_sides_of_size")
summed_products = Entry("sums.summing.by_summed_products")
summed_recurrence = Entry("sums.summing.by_summed_recurrence")
tangent_of_terms = Entry("sums.tangents.by_tangent_of_terms")
potentials = Entry("sums.telescoping.by_potentials")
common_range = Entry("sums.termwise.by_common_range")
termwise = Entry("sums.termwise.by_termwise")
value_of_target = Entry("sums.termwise.by_value_of_target")

# Most claims need these modules, so they are imported before workers fork.
for _common in (boxes, branches, signs):
    _common.load()
