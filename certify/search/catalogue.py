"""The name of each strategy, and where it lives.

An entry imports its strategy when a row of the table first needs it, so that an easy claim loads neither the
normal form nor python-flint nor sympy. Those that most claims need are imported at once, before workers fork.
"""

from __future__ import annotations

from .intervals.bisection import by_boxes, by_few_boxes
from .intervals.constants import by_high_precision, by_modest_precision
from .logic.cases import (
    by_branches,
    by_disequation,
    by_first_integer,
    by_signs_of_parts,
    by_strict_sign,
    by_vanishing_base,
)
from .logic.narrowing import by_narrowing
from .logic.targets import by_empty_box, by_signs, by_splitting_targets
from .prover import Strategy


def equations() -> Strategy:
    from .assumptions.equations import by_equations

    return by_equations


def equations_for_own_variables() -> Strategy:
    from .assumptions.equations import by_equations_for_own_variables

    return by_equations_for_own_variables


def real_arithmetic() -> Strategy:
    from .reals.proving import by_real_arithmetic

    return by_real_arithmetic


def solving() -> Strategy:
    from .assumptions.equations import by_solving

    return by_solving


def contraposition() -> Strategy:
    from .assumptions.contraposition import by_contraposition

    return by_contraposition


def integer_ranges() -> Strategy:
    from .integers.ranges import by_integer_ranges

    return by_integer_ranges


def congruences() -> Strategy:
    from .integers.congruences import by_congruences

    return by_congruences


def boxes() -> Strategy:
    return by_boxes


def few_boxes() -> Strategy:
    return by_few_boxes


def high_precision() -> Strategy:
    return by_high_precision


def modest_precision() -> Strategy:
    return by_modest_precision


def branches() -> Strategy:
    return by_branches


def disequation() -> Strategy:
    return by_disequation


def first_integer() -> Strategy:
    return by_first_integer


def signs_of_parts() -> Strategy:
    return by_signs_of_parts


def strict_sign() -> Strategy:
    return by_strict_sign


def vanishing_base() -> Strategy:
    return by_vanishing_base


def definedness() -> Strategy:
    from .logic.definedness import by_definedness

    return by_definedness


def narrowing() -> Strategy:
    return by_narrowing


def empty_box() -> Strategy:
    return by_empty_box


def signs() -> Strategy:
    return by_signs


def splitting_targets() -> Strategy:
    return by_splitting_targets


def factors() -> Strategy:
    from .algebra.factors import by_factors

    return by_factors


def like_sides() -> Strategy:
    from .algebra.like_sides import by_like_sides

    return by_like_sides


def gamma_facts() -> Strategy:
    from .algebra.gamma import by_gamma_facts

    return by_gamma_facts


def gamma_recurrence() -> Strategy:
    from .algebra.gamma import by_gamma_recurrence

    return by_gamma_recurrence


def both_bounds() -> Strategy:
    from .algebra.identities import by_both_bounds

    return by_both_bounds


def algebraic_numbers() -> Strategy:
    from .algebra.algebraic_numbers import by_algebraic_numbers

    return by_algebraic_numbers


def exponential_of_sum() -> Strategy:
    from .algebra.identities import by_exponential_of_sum

    return by_exponential_of_sum


def gamma_values() -> Strategy:
    from .algebra.gamma_values import by_gamma_values

    return by_gamma_values


def vanishing_period() -> Strategy:
    from .calculus.limits import by_vanishing_period

    return by_vanishing_period


def sign_chart() -> Strategy:
    from .calculus.charts import by_sign_chart

    return by_sign_chart


def smoothing() -> Strategy:
    from .substitution.smoothing import by_smoothing

    return by_smoothing


def tangency() -> Strategy:
    from .substitution.tangency import by_tangency

    return by_tangency


def edges() -> Strategy:
    from .intervals.tight_places import by_edges

    return by_edges


def pole_cases() -> Strategy:
    from .algebra.poles import by_pole_cases

    return by_pole_cases


def excluded_zeros() -> Strategy:
    from .algebra.poles import by_excluded_zeros

    return by_excluded_zeros


def binomial_zeros() -> Strategy:
    from .algebra.poles import by_binomial_zeros

    return by_binomial_zeros


def inner_zeros() -> Strategy:
    from .intervals.tight_places import by_inner_zeros

    return by_inner_zeros


def naming_core() -> Strategy:
    from .substitution.naming import by_naming_core

    return by_naming_core


def gamma_tangent() -> Strategy:
    from .calculus.estimates import by_gamma_tangent

    return by_gamma_tangent


def derivatives_at_fixed_argument() -> Strategy:
    from .substitution.naming import by_derivatives_at_fixed_argument

    return by_derivatives_at_fixed_argument


def sine_of_sum() -> Strategy:
    from .algebra.angles import by_sine_of_sum

    return by_sine_of_sum


def sine_zeros() -> Strategy:
    from .algebra.identities import by_sine_zeros

    return by_sine_zeros


def zero_normal_form() -> Strategy:
    from .algebra.identities import by_zero_normal_form

    return by_zero_normal_form


def exponentials() -> Strategy:
    from .algebra.logarithms import by_exponentials

    return by_exponentials


def logarithms() -> Strategy:
    from .algebra.logarithms import by_logarithms

    return by_logarithms


def logarithms_of_products() -> Strategy:
    from .algebra.logarithms import by_logarithms_of_products

    return by_logarithms_of_products


def conjugate() -> Strategy:
    from .algebra.radicals import by_conjugate

    return by_conjugate


def squaring() -> Strategy:
    from .algebra.radicals import by_squaring

    return by_squaring


def cancelling_variables() -> Strategy:
    from .algebra.simplifying import by_cancelling_variables

    return by_cancelling_variables


def positive_arguments() -> Strategy:
    from .algebra.simplifying import by_positive_arguments

    return by_positive_arguments


def shortening() -> Strategy:
    from .algebra.simplifying import by_shortening

    return by_shortening


def simplifying() -> Strategy:
    from .algebra.simplifying import by_simplifying

    return by_simplifying


def leading_summand() -> Strategy:
    from .algebra.summands import by_leading_summand

    return by_leading_summand


def separating_summands() -> Strategy:
    from .algebra.summands import by_separating_summands

    return by_separating_summands


def contradiction() -> Strategy:
    from .assumptions.contradiction import by_contradiction

    return by_contradiction


def linear_arithmetic() -> Strategy:
    from .assumptions.linear import by_linear_arithmetic

    return by_linear_arithmetic


def products() -> Strategy:
    from .assumptions.linear import by_products

    return by_products


def elimination() -> Strategy:
    from .assumptions.multiples import by_elimination

    return by_elimination


def hypothesis() -> Strategy:
    from .assumptions.multiples import by_hypothesis

    return by_hypothesis


def stirling() -> Strategy:
    from .calculus.estimates import by_stirling

    return by_stirling


def tangents() -> Strategy:
    from .calculus.estimates import by_tangents

    return by_tangents


def limit() -> Strategy:
    from .calculus.limits import by_limit

    return by_limit


def telescoping() -> Strategy:
    from .calculus.limits import by_telescoping

    return by_telescoping


def concavity() -> Strategy:
    from .calculus.monotonicity import by_concavity

    return by_concavity


def monotonicity() -> Strategy:
    from .calculus.monotonicity import by_monotonicity

    return by_monotonicity


def inner_bound() -> Strategy:
    from .intervals.inner_bound import by_inner_bound

    return by_inner_bound


def ordering_variables() -> Strategy:
    from .polynomials.ordering import by_ordering_variables

    return by_ordering_variables


def fixing_argument() -> Strategy:
    from .substitution.naming import by_fixing_argument

    return by_fixing_argument


def naming_argument() -> Strategy:
    from .substitution.naming import by_naming_argument

    return by_naming_argument


def slack_variable() -> Strategy:
    from .substitution.naming import by_slack_variable

    return by_slack_variable


def naming_wave() -> Strategy:
    from .substitution.periods import by_naming_wave

    return by_naming_wave


def period() -> Strategy:
    from .substitution.periods import by_period

    return by_period


def homogeneity() -> Strategy:
    from .substitution.ratios import by_homogeneity

    return by_homogeneity


def sectors() -> Strategy:
    from .substitution.ratios import by_sectors

    return by_sectors


def conditions() -> Strategy:
    from .logic.conditions import by_conditions

    return by_conditions


def differentiating() -> Strategy:
    from .calculus.derivatives import by_differentiating

    return by_differentiating


def denying_a_sum() -> Strategy:
    from .assumptions.denial import by_denying_a_sum

    return by_denying_a_sum


def forgetting() -> Strategy:
    from .sums.numbers import by_forgetting

    return by_forgetting


def tidy_indices() -> Strategy:
    from .sums.indices import by_tidy_indices

    return by_tidy_indices


def instances() -> Strategy:
    from .sums.entries import by_instances

    return by_instances


def writing_out() -> Strategy:
    from .sums.binders import by_writing_out

    return by_writing_out


def few_terms() -> Strategy:
    from .sums.binders import by_few_terms

    return by_few_terms


def defined_terms() -> Strategy:
    from .sums.binders import by_defined_terms

    return by_defined_terms


def each_index() -> Strategy:
    from .sums.binders import by_each_index

    return by_each_index


def failing_index() -> Strategy:
    from .sums.binders import by_failing_index

    return by_failing_index


def peeling() -> Strategy:
    from .sums.binders import by_peeling

    return by_peeling


def ranges() -> Strategy:
    from .sums.linear import by_ranges

    return by_ranges


def empty_ranges() -> Strategy:
    from .sums.linear import by_empty_ranges

    return by_empty_ranges


def index_tests() -> Strategy:
    from .sums.binders import by_index_tests

    return by_index_tests


def cutting() -> Strategy:
    from .sums.binders import by_cutting

    return by_cutting


def value_of_target() -> Strategy:
    from .sums.termwise import by_value_of_target

    return by_value_of_target


def termwise() -> Strategy:
    from .sums.termwise import by_termwise

    return by_termwise


def common_range() -> Strategy:
    from .sums.termwise import by_common_range

    return by_common_range


def multipliers() -> Strategy:
    from .sums.multipliers import by_multipliers

    return by_multipliers


def potentials() -> Strategy:
    from .sums.telescoping import by_potentials

    return by_potentials


def bounding_sums() -> Strategy:
    from .sums.entries import by_bounding_sums

    return by_bounding_sums


def growing_products() -> Strategy:
    from .sums.induction import by_growing_products

    return by_growing_products


def closed_form() -> Strategy:
    from .sums.closed_forms import by_closed_form

    return by_closed_form


def sum_of_logarithms() -> Strategy:
    from .sums.closed_forms import by_sum_of_logarithms

    return by_sum_of_logarithms


def logarithms_of_sides() -> Strategy:
    from .sums.closed_forms import by_logarithms_of_sides

    return by_logarithms_of_sides


def antiderivative() -> Strategy:
    from .sums.closed_forms import by_antiderivative

    return by_antiderivative


def recurrence() -> Strategy:
    from .sums.closed_forms import by_recurrence

    return by_recurrence


def multiplying_out() -> Strategy:
    from .sums.rearranging import by_multiplying_out

    return by_multiplying_out


def reindexing() -> Strategy:
    from .sums.rearranging import by_reindexing

    return by_reindexing


def picking() -> Strategy:
    from .sums.rearranging import by_picking

    return by_picking


def tangent_of_terms() -> Strategy:
    from .sums.tangents import by_tangent_of_terms

    return by_tangent_of_terms


def adding_up() -> Strategy:
    from .sums.binders import by_adding_up

    return by_adding_up


def induction() -> Strategy:
    from .sums.induction import by_induction

    return by_induction


def integer_arithmetic() -> Strategy:
    from .integers.arithmetic import by_integer_arithmetic

    return by_integer_arithmetic


def floor_argument() -> Strategy:
    from .integers.floors import by_floor_argument

    return by_floor_argument


def floor_values() -> Strategy:
    from .integers.floors import by_floor_values

    return by_floor_values


def naming_floors() -> Strategy:
    from .integers.floors import by_naming_floors

    return by_naming_floors


def inverses() -> Strategy:
    from .integers.inverses import by_inverses

    return by_inverses


def whole_periods() -> Strategy:
    from .integers.residues import by_whole_periods

    return by_whole_periods


def residues() -> Strategy:
    from .integers.residues import by_residues

    return by_residues


def shifting_angle() -> Strategy:
    from .integers.residues import by_shifting_angle

    return by_shifting_angle


def negative_base() -> Strategy:
    from .integers.residues import by_negative_base

    return by_negative_base


def missing_value() -> Strategy:
    from .logic.no_value import by_missing_value

    return by_missing_value


def floor_estimate() -> Strategy:
    from .integers.floors import by_floor_estimate

    return by_floor_estimate


def sums_of_squares() -> Strategy:
    from .squares.direct import by_sums_of_squares

    return by_sums_of_squares


def common_power() -> Strategy:
    from .squares.direct import by_common_power

    return by_common_power


def root_tangents() -> Strategy:
    from .squares.tangents import by_root_tangents

    return by_root_tangents


def weighted_means() -> Strategy:
    from .means.weighted import by_weighted_means

    return by_weighted_means


def tangent_lines() -> Strategy:
    from .means.tangent_lines import by_tangent_lines

    return by_tangent_lines


def fractional_part() -> Strategy:
    from .integers.floors import by_fractional_part

    return by_fractional_part


def ignoring_floors() -> Strategy:
    from .integers.floors import by_ignoring_floors

    return by_ignoring_floors


def lambert_variable() -> Strategy:
    from .special.lambert import by_lambert_variable

    return by_lambert_variable


def lambert_bound() -> Strategy:
    from .special.lambert import by_lambert_bound

    return by_lambert_bound


def lambert_equation() -> Strategy:
    from .special.lambert import by_lambert_equation

    return by_lambert_equation


def expint_at_zero() -> Strategy:
    from .special.expint import by_expint_at_zero

    return by_expint_at_zero


def expint_recurrence() -> Strategy:
    from .special.expint import by_expint_recurrence

    return by_expint_recurrence


def expint_integral() -> Strategy:
    from .special.expint import by_expint_integral

    return by_expint_integral


def expint_slope() -> Strategy:
    from .special.expint import by_expint_slope

    return by_expint_slope


def passing_on_bounds() -> Strategy:
    from .special.ends import by_passing_on_bounds

    return by_passing_on_bounds


def besselk() -> Strategy:
    from .special.bessel import by_besselk

    return by_besselk


def zeta_series() -> Strategy:
    from .special.zeta import by_zeta_series

    return by_zeta_series


def upper_tails() -> Strategy:
    from .algebra.tails import by_upper_tails

    return by_upper_tails


def common_terms() -> Strategy:
    from .lemmas.applying import by_common_terms

    return by_common_terms


def lemma() -> Strategy:
    from .lemmas.applying import by_lemma

    return by_lemma


def lemma_and_more() -> Strategy:
    from .lemmas.applying import by_lemma_and_more

    return by_lemma_and_more


def exchange() -> Strategy:
    from .lemmas.nested import by_exchange

    return by_exchange


def inner_triangle() -> Strategy:
    from .lemmas.nested import by_inner_triangle

    return by_inner_triangle


def forgetting_analysis() -> Strategy:
    from .analysis.naming import by_forgetting_analysis

    return by_forgetting_analysis


def naming_analysis() -> Strategy:
    from .analysis.naming import by_naming_analysis

    return by_naming_analysis


def analytic_tests() -> Strategy:
    from .analysis.values import by_analytic_tests

    return by_analytic_tests


def analytic_values() -> Strategy:
    from .analysis.values import by_analytic_values

    return by_analytic_values


def series_termwise() -> Strategy:
    from .limits.knowledge import by_series_termwise

    return by_series_termwise


def analytic_magnitude() -> Strategy:
    from .analysis.values import by_analytic_magnitude

    return by_analytic_magnitude


def inner_values() -> Strategy:
    from .analysis.bodies import by_inner_values

    return by_inner_values


def order_of_limits() -> Strategy:
    from .analysis.bodies import by_order_of_limits

    return by_order_of_limits


def limit_cases() -> Strategy:
    from .limits.knowledge import by_limit_cases

    return by_limit_cases


def analytic_enclosures() -> Strategy:
    from .analysis.values import by_analytic_enclosures

    return by_analytic_enclosures


def convergence() -> Strategy:
    from .analysis.values import by_convergence

    return by_convergence


def analytic_bounds() -> Strategy:
    from .analysis.values import by_analytic_bounds

    return by_analytic_bounds


def analytic_signs() -> Strategy:
    from .analysis.values import by_analytic_signs

    return by_analytic_signs


def divergence() -> Strategy:
    from .analysis.values import by_divergence

    return by_divergence


def integral_ends() -> Strategy:
    from .integrals.pieces import by_integral_ends

    return by_integral_ends


def integral_pieces() -> Strategy:
    from .integrals.pieces import by_integral_pieces

    return by_integral_pieces


def integral_of_sum() -> Strategy:
    from .integrals.summed import by_integral_of_sum

    return by_integral_of_sum


def analytic_instances() -> Strategy:
    from .integrals.summed import by_analytic_instances

    return by_analytic_instances


def parameter_tests() -> Strategy:
    from .integrals.pieces import by_parameter_tests

    return by_parameter_tests


def analytic_terms() -> Strategy:
    from .integrals.summed import by_analytic_terms

    return by_analytic_terms


def sides_of_size() -> Strategy:
    from .sums.sizes import by_sides_of_size

    return by_sides_of_size


def summed_products() -> Strategy:
    from .sums.summing import by_summed_products

    return by_summed_products


def summed_recurrence() -> Strategy:
    from .sums.summing import by_summed_recurrence

    return by_summed_recurrence


def induction_for_entries() -> Strategy:
    from .sums.induction import by_induction_for_entries

    return by_induction_for_entries


def row_sums() -> Strategy:
    from .sums.entries import by_row_sums

    return by_row_sums


def parameter_boxes() -> Strategy:
    from .integrals.boxes import by_parameter_boxes

    return by_parameter_boxes


def monotone_entries() -> Strategy:
    from .sums.monotone import by_monotone_entries

    return by_monotone_entries


def equal_sums() -> Strategy:
    from .sums.rearranging import by_equal_sums

    return by_equal_sums
