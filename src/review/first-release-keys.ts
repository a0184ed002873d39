// The keys in release 0.1.0's schema of results, by the kind and path of the object that holds them.
// That release is fixed, so nothing is ever added here.

export const FIRST_RELEASE_KEYS: Readonly<Record<string, string>> = {
  assignment: "attempts departures id kind rows status where",
  "assignment.departures": "after before kind what",
  cells: "attempts groups id kind means measures nonViable pairedBy status viable where",
  "cells.groups": "group scoring",
  "cells.means": "absent interval meanPoints reason units",
  "cells.measures": "cause measure split",
  design: "factors parents run splits",
  "design.factors": "factor levels",
  "design.factors.levels": "attempts level viable",
  "design.parents": "attempts causes factors failures parent score tasks viable",
  "design.parents.causes": "count name",
  "design.parents.factors": "factor levels",
  "design.parents.factors.levels": "attempts level viable",
  "design.splits": "count name",
  directedness: `
    absent allProposals anytimeP anytimeValid attempts byCause causes conditionalOddsRatio
    confidenceSequence detectable difference differenceInterval eValue eligible excluded
    expected groups id informative interpretation kind oddsRatio oddsRatioInterval
    otherInterval otherRate p reason repaired runs scoring screening significant status
    targetInterval targetRate targets unadjusted upperBound where`,
  "directedness.allProposals": "repaired targets",
  "directedness.attempts": "child counts eValue excluded goal parent run step targets viable",
  "directedness.attempts.counts": `
    others othersRepaired passes passesBroken passesShown targetWeight targets
    targetsRepaired`,
  "directedness.byCause": `
    absent anytimeP cause conditionalOddsRatio confidenceSequence detectable difference
    differenceInterval eValue eligible expected informative oddsRatio oddsRatioInterval
    otherInterval otherRate p repaired significant targetInterval targetRate targets
    unadjusted upperBound`,
  "directedness.byCause.detectable": "oddsRatio points",
  "directedness.byCause.unadjusted": "expected p",
  "directedness.byCause.upperBound": "oddsRatio points",
  "directedness.detectable": "oddsRatio points",
  "directedness.excluded": `
    childNotEvaluated controlArm filteredOut namedGoal noOtherFailure noTarget notImproved
    targetNotEvaluated targetNotInPool`,
  "directedness.groups": "group scoring",
  "directedness.runs": "run",
  "directedness.screening": "doubts exact facts",
  "directedness.screening.facts":
    "allRepaired allTargets disagreed graded rejectedBetter rescored sameTasks",
  "directedness.unadjusted": "expected p",
  "directedness.upperBound": "oddsRatio points",
  figures: "colours columns height id labels order panels revision run title width",
  grids: "agents complete revisions run tasks",
  "grids.agents": "id verdicts",
  "grids.revisions": "change child goal parent step targets viable",
  "grids.revisions.change": "broken points repaired tasks",
  "grids.tasks": "category id",
  growth: "id kind lineage reason runs scoreChanges standings status viability where workingTasks",
  "growth.lineage": "attempts id otherParent parent repaired score viable",
  "growth.runs": "run",
  "growth.scoreChanges": "changes meanPoints noise sdPoints",
  "growth.scoreChanges.noise": "from measured points",
  "growth.standings": "attempts best mean",
  "growth.viability": "attempts interval rate viable",
  hypotheses: `
    absent alternative cause clusters contrast dropped enumerated estimate family group id
    interval measure monteCarloError p pAdjusted reason scoring significant split status
    termMeans units where`,
  "hypotheses.contrast": "weight where",
  logs: `
    agent errored file firstTask harness mean metric outcomes passed scorings stated tasks
    unscored`,
  "logs.stated": "mean passed",
  loops: "comparisons factor groups id kind margin methods reference split status where",
  "loops.comparisons": "equivalenceP estimate interval method p reason verdict",
  "loops.groups": "group scoring",
  "loops.methods": "gains interval meanPoints method",
  memory: "banks id kind patches phrase retrieval sites status where",
  "memory.banks": "bank holding items retrievals statuses unheaded",
  "memory.banks.retrievals": "run system tasks",
  "memory.banks.statuses": "records status",
  "memory.patches": "byChain byType holding total",
  "memory.patches.byChain": "count name",
  "memory.patches.byType": "count name",
  "memory.retrieval": "none retrieved system",
  "memory.retrieval.none": "episodes exactInterval passed rate",
  "memory.retrieval.retrieved": "episodes exactInterval passed rate",
  "memory.sites": "absent coverage holding overlap site steps trajectories utility workflows",
  modes: `
    fisherP goal id kind mode modes p reason riskDifference runs status stratifiedBy unknown
    where withGoal without`,
  "modes.modes": "eligibleAt goal inARow mode pattern",
  "modes.runs": "run",
  "modes.withGoal": "attempts changes meanChange reduced survival working",
  "modes.without": "attempts changes meanChange reduced survival working",
  "net-change": `
    above absent below broken bySplit changes groups id interval kind meanBreakage
    meanPoints reason repaired revisions runs scoring split status where`,
  "net-change.bySplit": `
    above absent below broken interval meanBreakage meanPoints repaired revisions shown
    split`,
  "net-change.changes":
    "breakage broken child p parent points repaired run split step tasks viable",
  "net-change.groups": "changes group scoring",
  "net-change.groups.changes": "points split",
  "net-change.runs": "run",
  neutralized: `
    cause children evidence groups id interval kind neutralized rules share split status
    where`,
  "neutralized.groups": "group scoring",
  "neutralized.rules": "category cause removed",
  options: "alpha bootstrap resamples seed",
  paired: `
    absent alternative cause clusters dropped enumerated estimate factor groups id interval
    kind levels measure monteCarloError p pAdjusted reason significant split status
    termMeans units where`,
  "paired.groups": "group pairs scoring",
  "paired.groups.pairs": "unit values",
  pooled: "attempts draw format run simulated viable",
  runs: `
    attempts baseline contents draw drawAssumed format note parentRule reevaluated rules run
    simulated viable`,
  "runs.contents": "agents categories errored erroredNamed graded outcomes repeated tasks",
  "runs.rules": "errors parentScores passAt pool repeats scoring",
  selection: `
    best byNoise id kind parameters real reason runs sigmaPoints simulated status sweep
    tauPoints where`,
  "selection.byNoise": "band median noisePoints source",
  "selection.parameters": `
    attempts attemptsPerStep noisePoints parentRule sdPoints simulations start tasks
    workingRate`,
  "selection.real": "attempts best",
  "selection.runs": "run",
  "selection.simulated": "attempts band median",
  "selection.sweep": "atMost gain monteCarloError",
  sensitivity: "id kind result status where",
  "sensitivity.result": "choices interpretation reason screened specifications",
  "sensitivity.result.choices": "choice levels unavailable",
  "sensitivity.result.specifications": "departures pooled runs",
  "sensitivity.result.specifications.departures": "choice level",
  "sensitivity.result.specifications.pooled":
    "eligible expected interval p points reason repaired significant",
  "sensitivity.result.specifications.runs": "eligible run",
  spread: `
    absent byCause causes difference differences eligible enumerated groups id
    interpretation interval kind monteCarloError nullBand nullMean p rates reason runs
    scoring significant status where`,
  "spread.byCause": `
    absent cause difference eligible enumerated interval monteCarloError nullBand nullMean p
    rates significant`,
  "spread.byCause.rates": "category outside target",
  "spread.byCause.rates.category": "interval rate",
  "spread.byCause.rates.outside": "interval rate",
  "spread.byCause.rates.target": "interval rate",
  "spread.differences": "child difference run",
  "spread.groups": "group scoring",
  "spread.rates": "category outside target",
  "spread.rates.category": "interval rate",
  "spread.rates.outside": "interval rate",
  "spread.rates.target": "interval rate",
  "spread.runs": "run",
  streams: `
    amplification cells chainComparisons chains closures comparisons curricula curves
    defaultOrder gain graded id kind orderEffects overall sd status where`,
  "streams.amplification": "cells chanceHigher chanceMuchHigher higher muchHigher",
  "streams.cells":
    "absent gap group mean order passAll passAny runs runsNeeded scores sd system tasks",
  "streams.chainComparisons": `
    baseline chains difference enumerated group interval measure monteCarloError order p
    runsP significant system`,
  "streams.chains": `
    chainAccuracy chains group order regressionPerCheck regressionPerStep runs solvedPrefix
    stepAccuracy survival system unfinished`,
  "streams.chains.chainAccuracy": "interval rate",
  "streams.chains.regressionPerCheck": "interval rate",
  "streams.chains.regressionPerStep": "interval rate",
  "streams.chains.solvedPrefix": "interval rate",
  "streams.chains.stepAccuracy": "interval rate",
  "streams.closures": "absent degradation fiellerInterval group order plain share system",
  "streams.comparisons": `
    absent baseline baselineOrder cautiousP difference group interval order p runs
    significant smallestP studentP system welchInterval`,
  "streams.curricula": `
    byTemplate enumerated group monteCarloError order p significant system trailing trend
    units window`,
  "streams.curves": "cumulative group isBaseline order runs system",
  "streams.orderEffects": `
    absent cautiousP confounded difference group hasBaseline order p runs significant
    smallestP studentP system welchInterval`,
  "streams.overall":
    "absent gap group mean order passAll passAny runs runsNeeded scores sd system tasks",
  tool: "name resampler version",
  warnings: "code message runs",
};
