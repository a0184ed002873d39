"""SciPy's side of statistics.ts."""
import json
import sys
import time

import numpy as np
import scipy
from scipy import stats

given = json.load(open(sys.argv[1]))
values, chances = np.array(given["values"]), np.array(given["chances"])
common = dict(n_resamples=given["resamples"], vectorized=True)


def timed(compute):
    value, times = compute(), []
    for _ in range(5):
        start = time.perf_counter()
        compute()
        times.append(time.perf_counter() - start)
    return {"seconds": np.median(times), "value": float(value)}


print(json.dumps({
    "version": scipy.__version__,
    "Sign-flip test": timed(lambda: stats.permutation_test(
        (values,), np.mean, permutation_type="samples", alternative="greater", **common).pvalue),
    "Bootstrap": timed(lambda: stats.bootstrap(
        (values,), np.mean, method="percentile", **common).confidence_interval.high),
    "Poisson-binomial tail": timed(lambda: stats.poisson_binom.sf(given["observed"] - 1, chances)),
}))
