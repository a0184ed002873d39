# Writes one-score.json: the luckiest lead by SciPy's own distributions and adaptive quadrature, and
# the variance of a mean change by dense algebra. All of the data is made up.
# From the repository root: python3 tests/oracles/one-score.py (needs SciPy).
import json

import numpy as np
from scipy import integrate, special, stats

SCALE = np.sqrt(3 / 5)


def tail(lead, rivals, rival_scores, control_scores, df):
    # The estimated SD is averaged over its quantiles, which crowd towards zero.
    if df is None:
        ratios, weights = np.ones(1), np.ones(1)
    else:
        worth = min(df, 1 + df / 2)
        nodes, weights = special.roots_sh_legendre(150)
        ratios, weights = np.sqrt(stats.chi2.ppf(nodes**3, worth) / worth), weights * 3 * nodes**2

    def given_control(luck):
        limit = (lead * ratios + luck * SCALE / np.sqrt(control_scores)) * np.sqrt(rival_scores)
        return stats.t.pdf(luck, 5) * weights @ (1 - special.stdtr(5, limit / SCALE) ** rivals)

    return integrate.quad(given_control, -np.inf, np.inf, limit=300)[0]


leads = []
for lead, rivals, rival_scores, control_scores, df in [
    (2.8, 1, 1, 1, None),
    (5, 30, 1, 1, None),
    (12, 1000, 1, 1, None),
    (3, 30, 4, 10, None),
    (60, 30, 1, 2, 1),
    (9, 30, 1, 5, 4),
    (6, 100, 2, 1, 40),
]:
    contest = {"rivals": rivals, "rivalScores": rival_scores, "controlScores": control_scores}
    contest.update({} if df is None else {"df": df})
    leads.append(
        {"lead": lead, "contest": contest, "tail": tail(lead, rivals, rival_scores, control_scores, df)}
    )

random = np.random.default_rng(7)
lineages = []
for parents in [[0] * 12, list(range(12)), [0, 0, 0, 3, 3, 3, 3, 1, 8, 8, 8, 8]]:
    size = len(parents)
    scores = random.integers(1, 4, size + 1)
    changes = random.normal(0, 2, size).round(3)
    design = np.hstack([np.zeros((size, 1)), np.eye(size)])
    design[np.arange(size), parents] -= 1
    covariance = design @ np.diag(1 / scores) @ design.T
    in_mean = covariance.mean()
    in_spread = np.trace((np.eye(size) - 1 / size) @ covariance) / (size - 1)
    spread = changes.var(ddof=1)
    for sd in [0, 1, 5, None]:
        noise = spread / in_spread if sd is None else sd**2
        effects = max(0, spread - noise * in_spread)
        variance = max(effects / size + noise * in_mean, (effects + noise * in_spread) / size)
        case = {"parents": parents, "scores": scores.tolist(), "changes": changes.tolist()}
        lineages.append({**case, "sd": sd, "variance": variance})

with open("tests/oracles/one-score.json", "w") as file:
    json.dump({"leads": leads, "lineages": lineages}, file)
