from dataclasses import dataclass


@dataclass
class IndependentSampling:
    n: int
