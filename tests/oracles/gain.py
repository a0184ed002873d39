# Writes gain.json: the model of luck and edits, by dense algebra and importance sampling, where the
# product uses a filter on the tree and a Gibbs sampler. All of the data is made up.
# From the repository root: python3 tests/oracles/gain.py (needs SciPy).
import json

import numpy as np
from scipy import optimize, stats

random = np.random.default_rng(12)


def paths(parents):
    """Row i marks the edits between the root and agent i."""
    marks = np.zeros((len(parents), len(parents)))
    for agent in range(1, len(parents)):
        marks[agent] = marks[parents[agent]]
        marks[agent, agent] = 1
    return marks[1:, 1:]


def error_covariance(parents, steps, luck, tasks):
    """S_ij = (G_i0 + G_j0 - G_ij) / 2n, for the agents' scores minus the root's."""
    marks = paths(parents)
    depth = marks @ steps[1:]
    distance = depth[:, None] + depth[None, :] - 2 * (marks * steps[1:]) @ marks.T

    def curve(d):
        return np.where(d == 0, 0, luck["fresh"] + luck["inherited"] * (1 - luck["persistence"] ** d))

    return (curve(depth)[:, None] + curve(depth)[None, :] - curve(distance)) / (2 * tasks)


def luck_fit(pairs, most_weight):
    distances = np.unique([d for d, _ in pairs])
    groups = [[v for d, v in pairs if d == distance] for distance in distances]
    root_weight = np.sqrt([min(len(group), most_weight) for group in groups])
    means = np.array([np.mean(group) for group in groups])
    fits = []
    for persistence in (0.95, 0.9, 0.8, 0.7, 0.5, 0.3):
        design = np.column_stack([np.ones(len(distances)), 1 - persistence**distances])
        (fresh, inherited), misfit = optimize.nnls(design * root_weight[:, None], means * root_weight)
        fits.append((misfit, fresh + inherited * (1 - persistence**distances)))
    curve = min(fits, key=lambda fit: fit[0])[1]
    return {"pairs": pairs, "mostWeight": most_weight, "distances": distances.tolist(), "curve": curve.tolist()}


def luck_case(curve):
    distances = random.integers(1, 9, 40)
    return luck_fit([[int(d), curve(d) * random.uniform(0.8, 1.2)] for d in distances], 5)


def gaussian_case(agents):
    """Known variances, for which the posterior of the gains is normal."""
    parents = [-1] + [int(random.integers(agent)) for agent in range(1, agents)]
    steps = random.integers(1, 4, agents).astype(float)
    luck = {"fresh": 0.1, "inherited": 0.3, "persistence": 0.8}
    scores = random.normal(0.4, 0.1, agents)
    marks, leads = paths(parents), scores[1:] - scores[0]
    depth, errors = marks @ steps[1:], error_covariance(parents, steps, luck, 50)
    settings = []
    for drift in (1e-5, 2e-3):
        effects = random.uniform(1e-4, 1e-2, agents)
        prior = (marks * effects[1:]) @ marks.T + drift * np.outer(depth, depth)
        gain = prior @ np.linalg.inv(prior + errors)
        settings.append({
            "effects": effects.tolist(),
            "drift": drift,
            "logLikelihood": stats.multivariate_normal(cov=prior + errors).logpdf(leads),
            "means": (gain @ leads).tolist(),
            "sds": np.sqrt(np.diag(prior - gain @ prior)).tolist(),
        })
    tree = {"parents": parents, "steps": steps.tolist(), "scores": scores.tolist()}
    return {**tree, "luck": luck, "tasks": 50, "settings": settings}


def posterior_case(parents, scores, draws=20_000_000):
    """The whole model: draws from the prior, weighted by their likelihood."""
    luck, tasks, steps = {"fresh": 0.1, "inherited": 0.3, "persistence": 0.8}, 50, np.ones(len(parents))
    error = np.sqrt((luck["fresh"] + luck["inherited"] * (1 - luck["persistence"])) / tasks)
    scale = np.abs(random.standard_cauchy((draws, 1))) * error / 2
    drift = random.standard_cauchy((draws, 1)) * error / np.sqrt(40)
    gains = (drift + scale * random.standard_cauchy((draws, len(parents) - 1))) @ paths(parents).T
    errors = stats.multivariate_normal(cov=error_covariance(parents, steps, luck, tasks))
    weights = errors.pdf(np.array(scores[1:]) - gains)
    order = np.argsort(gains[:, -1])
    cumulative = np.cumsum(weights[order]) / weights.sum()
    return {
        "parents": parents,
        "scores": scores,
        "luck": luck,
        "tasks": tasks,
        "means": np.average(gains, axis=0, weights=weights).tolist(),
        "lastInterval": gains[order, -1][np.searchsorted(cumulative, [0.025, 0.975])].tolist(),
    }


oracle = {
    "luck": [luck_case(curve) for curve in (lambda d: 0.1 + 0.3 * (1 - 0.8**d), lambda d: 0.002 * d * d, lambda d: 0.3 - 0.02 * d)],
    "gaussian": [gaussian_case(agents) for agents in (2, 6, 25)],
    "posterior": [
        posterior_case([-1, 0], [0, 0.2]),
        posterior_case([-1, 0, 0, 1, 3], [0, 0.04, -0.06, 0.02, 0.12]),
        posterior_case([-1, 0, 1, 1], [0, 0.25, 0.2, 0.32]),
    ],
}
with open("tests/oracles/gain.json", "w") as file:
    json.dump(oracle, file)
