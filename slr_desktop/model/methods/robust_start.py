"""Finds a fit that most rows lie close to, however wild the others are: the search for the S-estimator."""

import numpy as np

from slr_desktop.model.fit import Fit
from slr_desktop.model.methods import bisquare
from slr_desktop.model.sample import Sample
from slr_desktop.support.arrays import Floats, Ints, spread_rows
from slr_desktop.support.progress import BLOCK_CELLS, checkpoint

_MOST_ROWS = 2000
_MOST_CANDIDATES, _FEWEST_CANDIDATES = 500, 10
_FINALISTS = 6
_WORK = 3e8  # rows × columns² × candidates
_SEED = 0  # the line must not depend on the seed of the split


def robust_start(fit: Fit, sample: Sample, negligible: float) -> tuple[Floats, float]:
    """Coefficients in the basis, and their scale. Candidates are steps away from `fit`."""
    few = sample[spread_rows(len(sample), max(_MOST_ROWS, 5 * fit.basis.size))]
    root_weights = 1.0 if few.weights is None else np.sqrt(few.weights)
    whitening = fit.inverse_triangle() * np.sqrt(len(sample) / len(few))
    columns = whitening.T @ fit.basis.matrix(few.inputs) * root_weights
    misses = (few.y - fit.predict(few.inputs)) * root_weights
    size, rows = columns.shape

    count = int(np.clip(_WORK / (rows * size**2), _FEWEST_CANDIDATES, _MOST_CANDIDATES))
    steps = np.vstack([np.zeros(size), _through_random_rows(columns, misses, count)])
    scales = bisquare.median_scale(np.abs(misses - steps @ columns), size)
    for kept, rounds in ((len(steps), 1), (5 * _FINALISTS, 4), (_FINALISTS, 25)):
        best = np.argsort(scales, kind="stable")[:kept]
        steps, scales = _improved(
            columns, misses, steps[best], np.maximum(scales[best], negligible), rounds, negligible
        )
    winner = int(np.argmin(scales))
    return fit.coefficients + whitening @ steps[winner], float(scales[winner])


def _through_random_rows(columns: Floats, misses: Floats, count: int) -> Floats:
    """Each passes through as many rows as there are columns."""
    size, rows = columns.shape
    random = np.random.default_rng(_SEED)
    chosen = random.integers(rows, size=(count, size))
    singular_values = np.linalg.svd(columns.T[chosen], compute_uv=False)
    is_singular = singular_values[:, -1] < 1e-7 * singular_values[:, 0]
    chosen[is_singular] = _independent_rows(columns, random.random((int(is_singular.sum()), rows)))
    steps: Floats = (np.linalg.pinv(columns.T[chosen]) @ misses[chosen][..., None])[..., 0]
    return steps


def _independent_rows(columns: Floats, priorities: Floats) -> Ints:
    """With categories, few random subsets hold every level. So each row must add something to those before it."""
    size, count = len(columns), len(priorities)
    lengths = np.square(columns).sum(axis=0)
    unexplained = np.tile(lengths, (count, 1))
    chosen, directions = np.zeros((count, size), int), np.zeros((count, size, size))
    for step in range(size):
        checkpoint()
        chosen[:, step] = np.argmax(priorities * (unexplained > 1e-9 * lengths), axis=1)
        new, earlier = columns.T[chosen[:, step], None], directions[:, :step]
        new = (new - new @ earlier.mT @ earlier)[:, 0]
        directions[:, step] = new / np.maximum(np.linalg.norm(new, axis=1, keepdims=True), 1e-12)
        unexplained -= np.square(directions[:, step] @ columns)
    return chosen


def _improved(
    columns: Floats, misses: Floats, steps: Floats, scales: Floats, rounds: int, negligible: float
) -> tuple[Floats, Floats]:
    """Reweighted least squares on many candidates at once, a few of them to a block."""
    size, rows = columns.shape
    ridge = 1e-12 * np.eye(size)  # the few rows may lack a rare category
    per_block = max(BLOCK_CELLS * 2 // columns.size, 1)

    def rescaled(residuals: Floats, scale: Floats) -> Floats:
        mean_loss = bisquare.loss(residuals / scale[:, None], bisquare.S_TUNING).sum(axis=1) / (rows - size)
        closer: Floats = np.maximum(scale * np.sqrt(mean_loss / bisquare.MEAN_LOSS), negligible)
        return closer

    for start in range(0, len(steps), per_block):
        block = slice(start, start + per_block)
        residuals = misses - steps[block] @ columns
        for _ in range(rounds):
            checkpoint()
            weighted = columns * bisquare.weights(residuals / scales[block, None], bisquare.S_TUNING)[:, None]
            steps[block] += np.linalg.solve(weighted @ columns.T + ridge, weighted @ residuals[..., None])[..., 0]
            residuals = misses - steps[block] @ columns
            scales[block] = rescaled(residuals, scales[block])
    return steps, scales
